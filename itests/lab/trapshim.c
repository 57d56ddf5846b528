/*
 * Carries the SA's Reports to a subscriber.
 *
 * ibsim gives a request only to a client that calls itself a subnet manager, but a response to the client that the
 * TID's first two bytes name. So OpenSM's end sends each Report as a response of a private class, to every client
 * that holds the method, and ibsim drops those that are not at the Report's LID. The true TID rides in the modifier.
 *
 * Holders are locks on the empty file "subscribers" in the spool, so that they end with their process: byte N stands
 * for ibsim's client N, and a byte beyond those for the node.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <rdma/ib_user_mad.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

enum { HDR = 64, MAD = 256, FIRST_FD = 1024, FDS = 8, SPARE_FD = FIRST_FD + FDS - 1, CLIENTS = 10 };
enum { SA = 0x03, WRAPPED = 0x4f, REPORT = 6, RESPONSE = 0x80 };

/* In OpenSM: a Report that has no answer yet. */
static struct report {
	struct report *next;
	int64_t due_ms;
	unsigned copies;
	struct ib_user_mad_hdr header;
	uint8_t mad[MAD];
} *reports;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int holder_fd = -1, holders_fd = -1;

static void *next(const char *name) { return dlsym(RTLD_NEXT, name); }

static int64_t now_ms(void)
{
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1000LL + t.tv_nsec / 1000000;
}

/* This process's number in ibsim, which ends the name of the socket that it sends to. */
static int client(void)
{
	static int number = -1;
	for (int fd = 0; number < 0 && fd < FIRST_FD; fd++) {
		struct sockaddr_un peer = { 0 };
		socklen_t size = sizeof peer - 1;
		if (!getpeername(fd, (struct sockaddr *)&peer, &size) && peer.sun_family == AF_UNIX && !peer.sun_path[0])
			sscanf(strrchr(peer.sun_path + 1, ':') ?: "", ":out%d", &number);
	}
	return number;
}

/* umad2sim queues a MAD of a class that is not registered on its last descriptor, and crashes if that is not open. */
static int open_spare(void)
{
	static int spare = -1;
	int (*next_close)(int) = next("close"), others[FDS], count = 0;
	while (spare != SPARE_FD && (spare = open("/dev/infiniband/umad0", O_RDWR)) >= 0 && spare != SPARE_FD)
		others[count++] = spare;
	while (count)
		next_close(others[--count]);
	return spare;
}

static int open_holders(const char *spool)
{
	char path[512];
	snprintf(path, sizeof path, "%s/subscribers", spool);
	return open64(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
}

static int try_lock(int fd, int command, off_t byte)
{
	struct flock range = { .l_type = F_WRLCK, .l_start = byte, .l_len = 1 };
	return !fcntl(fd, command, &range) && range.l_type == F_WRLCK;
}

void release_reports(void)
{
	int (*next_close)(int) = next("close");
	if (holder_fd >= 0)
		next_close(holder_fd);
	holder_fd = -1;
}

/* Makes this process its node's holder of Reports. Returns the descriptor that they will come to, or -1 and errno. */
int hold_reports(const char *spool)
{
	static int exit_is_hooked;
	int (*next_close)(int) = next("close");
	unsigned words[4] = { 0 };
	off_t node = 0;

	if (holder_fd >= 0)
		return errno = EINVAL, -1;
	int spare = open_spare(), fd = open("/sys/class/infiniband/ibsim0/node_guid", O_RDONLY);
	char guid[32] = "";
	pread(fd, guid, sizeof guid - 1, 0);
	next_close(fd);
	if (spare < 0 || client() < 0 || sscanf(guid, "%x:%x:%x:%x", words, words + 1, words + 2, words + 3) != 4)
		return errno = ENOMEM, -1;
	for (int i = 0; i < 4; i++)
		node = (node << 16 | words[i]) & (i < 2 ? 0x3fffffff : INT64_MAX);
	holder_fd = open_holders(spool);
	if (!try_lock(holder_fd, F_OFD_SETLK, CLIENTS + node) || !try_lock(holder_fd, F_OFD_SETLK, client())) {
		release_reports();
		return errno = EINVAL, -1;
	}
	if (!exit_is_hooked++) /* umad2sim's own exit hangs if a MAD arrives meanwhile. */
		atexit(release_reports);
	return spare;
}

/* In a subscriber: makes a wrapped Report what OpenSM sent. Returns 0 for any other MAD. */
int unwrap_report(uint8_t *mad)
{
	if (mad[1] != WRAPPED || mad[3] != (REPORT | RESPONSE))
		return 0;
	mad[1] = SA, mad[3] = REPORT;
	memcpy(mad + 8, mad + 20, 4);
	memset(mad + 20, 0, 4);
	return 1;
}

static void transmit(const struct ib_user_mad_hdr *header, const uint8_t *mad)
{
	ssize_t (*next_write)(int, const void *, size_t) = next("write");
	uint8_t bytes[HDR + MAD];
	memcpy(bytes, header, HDR);
	memcpy(bytes + HDR, mad, MAD);
	next_write(SPARE_FD, bytes, sizeof bytes);
}

static void send_copy(struct report *r)
{
	uint8_t mad[MAD];
	memcpy(mad, r->mad, MAD);
	mad[1] = WRAPPED, mad[3] |= RESPONSE;
	memset(mad + 8, 0, 4);
	memcpy(mad + 20, (uint8_t[]){ 0, client(), 0, r->header.id }, 4);
	for (mad[9] = 0; mad[9] < CLIENTS; mad[9]++)
		if (try_lock(holders_fd, F_OFD_GETLK, mad[9]))
			transmit(&r->header, mad);
	r->copies++;
	r->due_ms = now_ms() + r->header.timeout_ms;
}

/* As the kernel does: sends again while retries last, and then tells OpenSM of the timeout. */
static void *repeat(void *unused)
{
	ssize_t (*next_read)(int, void *, size_t) = next("read");
	uint8_t dropped[2 * (HDR + MAD)];

	for (;; usleep(10000)) {
		pthread_mutex_lock(&lock);
		while (reports && next_read(SPARE_FD, dropped, sizeof dropped) > 0)
			;
		for (struct report **at = &reports, *r; (r = *at);) {
			if (r->due_ms <= now_ms() && r->copies > r->header.retries) {
				r->header.lid = 0; /* ibsim returns what it cannot route as timed out. */
				transmit(&r->header, r->mad);
				*at = r->next;
				free(r);
				continue;
			}
			if (r->due_ms <= now_ms())
				send_copy(r);
			at = &r->next;
		}
		pthread_mutex_unlock(&lock);
	}
	return unused;
}

/* In OpenSM: takes over a Report, if anybody holds the method. Returns 0 to leave a MAD to the simulator. */
int relay_report(const char *spool, const uint8_t *umad, size_t size)
{
	static pthread_t repeater;
	int held = 0;

	if (umad[HDR + 1] != SA || umad[HDR + 3] != REPORT)
		return 0;
	pthread_mutex_lock(&lock);
	if (holders_fd < 0)
		holders_fd = open_holders(spool);
	for (int i = 0; i < CLIENTS; i++)
		held |= try_lock(holders_fd, F_OFD_GETLK, i);
	if ((held = held && open_spare() >= 0)) {
		struct report *r = calloc(1, sizeof *r), **at = &reports;
		memcpy(&r->header, umad, HDR);
		memcpy(r->mad, umad + HDR, size < HDR + MAD ? size - HDR : MAD);
		while (*at)
			at = &(*at)->next;
		send_copy(*at = r);
		if (!repeater)
			pthread_create(&repeater, NULL, repeat, NULL);
	}
	pthread_mutex_unlock(&lock);
	return held;
}

/* In OpenSM: sees each MAD that arrives, and stops repeating a Report that it answers. */
void note_report_answer(const uint8_t *mad)
{
	if (mad[1] != SA || mad[3] != (REPORT | RESPONSE))
		return;
	pthread_mutex_lock(&lock);
	for (struct report **at = &reports, *r; (r = *at); at = &r->next) {
		if (!memcmp(r->mad + 12, mad + 12, 4)) {
			*at = r->next;
			free(r);
			break;
		}
	}
	pthread_mutex_unlock(&lock);
}
