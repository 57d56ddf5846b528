package org.ibscope.traps.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.mad.Lid;
import org.junit.jupiter.api.Test;

class SubscriptionTest implements Subscription.Registry {
    private final Set<Integer> records = new HashSet<>();
    private final List<Boolean> sets = new ArrayList<>();
    private Lid manager = new Lid(1);
    private boolean answers = true, lists = true;
    private long now;
    private final Subscription subscription = new Subscription(this, () -> now);

    @Override
    public Lid manager() {
        return manager;
    }

    @Override
    public Optional<Set<Integer>> listed() {
        return answers ? Optional.of(lists ? records : Set.of()) : Optional.empty();
    }

    @Override
    public void set(Set<Integer> traps, boolean subscribe) {
        sets.add(subscribe);
        records.addAll(traps);
    }

    @Test
    void itWritesAgainOnlyWhenTheManagerHasForgottenIt() {
        assertThat(subscription.keep()).isEqualTo(Subscription.State.RENEWED);
        now += Duration.ofDays(1).toNanos();
        assertThat(subscription.keep()).isEqualTo(Subscription.State.KEPT);
        records.remove(128);
        assertThat(subscription.keep()).isEqualTo(Subscription.State.RENEWED);
        subscription.end();
        assertThat(sets).containsExactly(true, true, false);
    }

    @Test
    void nothingIsWrittenWhileNoManagerAnswers() {
        answers = false;
        assertThat(subscription.keep()).isEqualTo(Subscription.State.NO_MANAGER);
        subscription.end();
        assertThat(sets).isEmpty();
    }

    @Test
    void aManagerThatListsNothingIsWrittenToSeldomAndANewOneAtOnce() {
        lists = false;
        subscription.keep();
        assertThat(subscription.keep()).isEqualTo(Subscription.State.KEPT);
        now += Subscription.BLIND_RENEWAL.toNanos();
        assertThat(subscription.keep()).isEqualTo(Subscription.State.RENEWED);
        manager = new Lid(2);
        assertThat(subscription.keep()).isEqualTo(Subscription.State.RENEWED);
    }
}
