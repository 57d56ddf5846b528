/*
 * Preloaded in front of umadshim, this plays congestion control, of which ibsim knows only a few zeros.
 * A request is answered with random bytes that follow from its attribute, modifier and key, so two clients that
 * ask alike are told alike. Each Set is appended to the file IBLAB_CC_SETS in hex. One request may be in flight.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HDR = 64, MAD = 256, FIRST_FD = 1024, CC = 0x21, GET = 1, SET = 2, INFO = 0x11, LOG = 0x13, TABLE = 0x17 };

static uint8_t request[MAD];

static int is_cc(int fd, const uint8_t *packet, ssize_t size)
{
	return fd >= FIRST_FD && size == HDR + MAD && packet[HDR + 1] == CC;
}

ssize_t write(int fd, const void *bytes, size_t size)
{
	ssize_t (*next)(int, const void *, size_t) = dlsym(RTLD_NEXT, "write");
	uint8_t packet[HDR + MAD], *mad = packet + HDR;

	if (!is_cc(fd, bytes, size))
		return next(fd, bytes, size);
	memcpy(packet, bytes, size);
	memcpy(request, mad, MAD);
	if (mad[3] == SET) {
		FILE *log = fopen(getenv("IBLAB_CC_SETS"), "a");
		for (int i = 0; i < MAD; i++)
			fprintf(log, "%02x", i >= 8 && i < 16 ? 0 : mad[i]); /* without the transaction id */
		fputc('\n', log);
		fclose(log);
	}
	/* ibsim carries it as a question that it does answer. */
	mad[3] = GET;
	mad[17] = INFO;
	return next(fd, packet, size);
}

ssize_t read(int fd, void *bytes, size_t size)
{
	ssize_t (*next)(int, void *, size_t) = dlsym(RTLD_NEXT, "read");
	ssize_t got = next(fd, bytes, size);
	uint8_t *mad = (uint8_t *)bytes + HDR;
	unsigned seed = 0;

	if (!is_cc(fd, bytes, got))
		return got;
	for (int i = 16; i < 32; i++)
		seed = seed * 31 + (mad[i] = request[i]);
	for (int i = 32; i < MAD; i++)
		mad[i] = rand_r(&seed);
	if (mad[17] == LOG) /* An even key gets a switch's log, an odd one an adapter's. */
		mad[32] = 1 + mad[31] % 2;
	if (mad[17] == TABLE) /* A limit in the second block. */
		mad[64] = 0, mad[65] = 70;
	return got;
}
