package org.ibscope.kubernetes.internal;

import org.ibscope.util.InputException;

/** What proves who we are. Each part is empty if absent; the certificate and the key are PEM. */
record Credentials(String token, String certificate, String key) {
    Credentials {
        // The HTTP client would refuse it with a message that holds it.
        if (!token.matches("\\p{Graph}*")) {
            throw new InputException("the token for Kubernetes has a blank or a character that is not ASCII");
        }
        if (certificate.isEmpty() != key.isEmpty()) {
            throw new InputException("a client certificate for Kubernetes needs both the certificate and its key");
        }
    }

    boolean isEmpty() {
        return token.isEmpty() && certificate.isEmpty();
    }

    @Override
    public String toString() {
        return "***";
    }
}
