/* Hands a command to ibscope serve, and lends it this process's streams and terminal. docs/socket-protocol.md has
 * the protocol. The arguments go to the service unread.
 *
 *   client SOCKET LAUNCHER ARGUMENT...
 *
 * LAUNCHER is run with the same arguments if the service says that the command must run by itself. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <termios.h>
#include <unistd.h>

#define GREETING "ibscope 2"
#define ADVICE "; start 'ibscope serve' there, or do without --socket and IBSCOPE_SOCKET"

enum { OUT = 'O', ERR = 'E', READ = 'I', SECRET = 'S', IDENTIFY = 'F', EXIT = 'X' };
enum { REQUEST = 'Q', DONE = 'D', FAILED = 'N', INTERRUPT = 'C' };
enum { RUN_ALONE = -1, BAD_INPUT = 2, NO_SERVICE = 3 };
enum { HEADER = 9, MAX_BODY = 8 << 20, MAX_READ = 1 << 16, MAX_PATH = 100, MAX_QUESTIONS = 64 };
enum { GREETING_SECONDS = 5, GRACE_SECONDS = 3 };

struct frame {
  char kind;
  int32_t number;
  uint32_t length;
  char *body; /* It ends in a NUL, which the length leaves out. */
};

/* A question that waits for standard input. Output goes on meanwhile. */
struct question {
  char kind;
  int32_t number;
  size_t length;
};

static const char *socket_path;
static int service = -1, wakeup[2];
static struct question questions[MAX_QUESTIONS];
static size_t waiting;
static struct termios echoing;
static volatile sig_atomic_t echo_is_off, signalled;

static void restore_echo(void) {
  if (echo_is_off) tcsetattr(STDIN_FILENO, TCSANOW, &echoing);
  echo_is_off = 0;
}

__attribute__((format(printf, 2, 3))) static _Noreturn void fail(int status, const char *format, ...) {
  char text[1024];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  for (char *c = text; *c; c++) *c = iscntrl((unsigned char)*c) ? ' ' : *c;
  restore_echo();
  fprintf(stderr, "ibscope: %s\n", text);
  exit(status);
}

static _Noreturn void lost(const char *cause) {
  fail(NO_SERVICE, "lost the service at %s before the command ended: %s", socket_path, cause);
}

/* If a standard stream is closed, no descriptor of ours may take its place. */
static int above_standard(int descriptor) {
  int moved = descriptor < 0 ? -1 : fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (moved < 0) fail(NO_SERVICE, "cannot open a socket: %s", strerror(errno));
  close(descriptor);
  return moved;
}

/* A failure shows at the next receive. */
static void send_all(const void *bytes, size_t length) {
  for (size_t at = 0; at < length;) {
    ssize_t sent = send(service, (const char *)bytes + at, length - at, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    at += sent < 0 ? 0 : (size_t)sent;
  }
}

static void send_frame(char kind, int32_t number, const void *body, size_t length) {
  char header[HEADER] = {kind};
  uint32_t numbers[] = {htonl((uint32_t)number), htonl((uint32_t)length)};
  memcpy(header + 1, numbers, sizeof numbers);
  send_all(header, sizeof header);
  send_all(body, length);
}

static void refuse(int32_t number, const char *cause) { send_frame(FAILED, number, cause, strlen(cause)); }

/* Only once: a second interrupt would abort the command's rollback. */
static void pass_signal_on(void) {
  static int passed;
  if (signalled && !passed++) send_frame(INTERRUPT, 0, "", 0);
}

/* These two return why they failed, or NULL. */
static const char *receive_all(char *bytes, size_t length) {
  for (size_t at = 0; at < length;) {
    ssize_t got = recv(service, bytes + at, length - at, 0);
    if (got == 0) return "it closed the connection";
    if (got < 0 && errno != EINTR) return strerror(errno);
    at += got < 0 ? 0 : (size_t)got;
  }
  return NULL;
}

static const char *receive(struct frame *frame) {
  static char body[MAX_BODY + 1];
  char header[HEADER];
  uint32_t numbers[2];
  const char *problem = receive_all(header, sizeof header);
  if (problem) return problem;
  memcpy(numbers, header + 1, sizeof numbers);
  *frame = (struct frame){header[0], (int32_t)ntohl(numbers[0]), ntohl(numbers[1]), body};
  if (frame->length > MAX_BODY) return "it speaks another protocol";
  body[frame->length] = '\0';
  return receive_all(body, frame->length);
}

static void limit_waits(time_t seconds) {
  struct timeval limit = {.tv_sec = seconds};
  setsockopt(service, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
  setsockopt(service, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
}

/* Waits for the greeting, so that a service which wakes late finds no request to carry out. */
static void connect_to_service(void) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  size_t length = strlen(socket_path);
  if (length > MAX_PATH)
    fail(BAD_INPUT, "cannot use the socket %s: its path is too long: %zu bytes, where %d fit a Unix socket; choose a shorter or a relative one",
         socket_path, length, MAX_PATH);
  memcpy(address.sun_path, socket_path, length);
  service = above_standard(socket(AF_UNIX, SOCK_STREAM, 0));
  limit_waits(GREETING_SECONDS);
  if (connect(service, (struct sockaddr *)&address, sizeof address) < 0) {
    if (errno == EAGAIN) fail(NO_SERVICE, "the service at %s does not answer" ADVICE, socket_path);
    const char *cause = strerror(errno);
    fail(NO_SERVICE, "no service takes commands at %s: %c%s" ADVICE, socket_path, tolower((unsigned char)*cause), cause + 1);
  }
  struct ucred peer;
  socklen_t size = sizeof peer;
  if (getsockopt(service, SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0 || peer.uid != geteuid())
    fail(NO_SERVICE, "the service at %s belongs to another user" ADVICE, socket_path);
  struct frame hello;
  errno = 0;
  const char *problem = receive(&hello);
  if (problem && errno == EAGAIN) fail(NO_SERVICE, "the service at %s does not answer" ADVICE, socket_path);
  if (problem || strcmp(hello.body, GREETING))
    fail(NO_SERVICE, "what listens at %s is not this release of ibscope" ADVICE, socket_path);
  limit_waits(0);
}

static void put_field(FILE *request, const char *text, ssize_t length) {
  if (length > 0) fwrite(text, 1, (size_t)length, request);
  fputc('\0', request);
}

static void put_list(FILE *request, char **texts) {
  size_t count = 0;
  while (texts[count]) count++;
  fprintf(request, "%zu%c", count, '\0');
  for (size_t i = 0; i < count; i++) put_field(request, texts[i], (ssize_t)strlen(texts[i]));
}

static void send_request(char **arguments) {
  static char text[MAX_READ];
  char *body;
  size_t length;
  FILE *request = open_memstream(&body, &length);
  if (!request || !getcwd(text, sizeof text)) fail(NO_SERVICE, "cannot tell the working folder: %s", strerror(errno));
  put_field(request, text, (ssize_t)strlen(text));
  for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
    if (isatty(descriptor)) fputc('0' + descriptor, request);
  fputc('\0', request);
  const char *links[] = {"/proc/self", "/proc/self/ns/mnt", "/proc/self/ns/pid"};
  for (size_t i = 0; i < sizeof links / sizeof *links; i++) put_field(request, text, readlink(links[i], text, sizeof text));
  int status = open("/proc/self/status", O_RDONLY);
  put_field(request, text, read(status, text, sizeof text));
  close(status);
  put_list(request, environ);
  put_list(request, arguments);
  if (fclose(request)) fail(NO_SERVICE, "cannot make the request: %s", strerror(errno));
  send_frame(REQUEST, 0, body, length);
  free(body);
}

static void write_out(int descriptor, const struct frame *frame) {
  for (size_t at = 0; at < frame->length;) {
    ssize_t written = write(descriptor, frame->body + at, frame->length - at);
    if (written < 0 && errno == EAGAIN) {
      poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
    } else if (written < 0 && errno != EINTR) {
      refuse(frame->number, strerror(errno));
      return;
    }
    at += written < 0 ? 0 : (size_t)written;
    pass_signal_on();
  }
  send_frame(DONE, frame->number, "", 0);
}

static void identify(const struct frame *frame) {
  struct stat file;
  char text[64];
  if (stat(frame->body, &file) < 0) {
    refuse(frame->number, strerror(errno));
    return;
  }
  int length = snprintf(text, sizeof text, "%jd %jd %d", (intmax_t)file.st_dev, (intmax_t)file.st_ino, !access(frame->body, R_OK));
  send_frame(DONE, frame->number, text, (size_t)length);
}

static int prompt_without_echo(const char *prompt) {
  if (echo_is_off || !isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &echoing) < 0) return 0;
  struct termios quiet = echoing;
  quiet.c_lflag = (quiet.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
  echo_is_off = 1;
  return tcsetattr(STDIN_FILENO, TCSANOW, &quiet) == 0 && write(STDOUT_FILENO, prompt, strlen(prompt)) >= 0;
}

static void queue(const struct frame *frame) {
  size_t length = frame->kind == READ ? strtoul(frame->body, NULL, 10) : MAX_READ;
  if (waiting == MAX_QUESTIONS || (frame->kind == SECRET && !prompt_without_echo(frame->body)))
    refuse(frame->number, "cannot ask for input");
  else
    questions[waiting++] = (struct question){frame->kind, frame->number, length < MAX_READ ? length : MAX_READ};
}

/* Takes no more input than was asked for: the rest is for whatever runs next. A terminal gives one line. */
static void answer_from_input(void) {
  static char bytes[MAX_READ];
  struct question question = questions[0];
  ssize_t length = read(STDIN_FILENO, bytes, question.length);
  if (length < 0 && (errno == EINTR || errno == EAGAIN)) return;
  memmove(questions, questions + 1, --waiting * sizeof *questions);
  if (length < 0 || (question.kind == SECRET && length == 0))
    refuse(question.number, length < 0 ? strerror(errno) : "no input");
  else
    send_frame(DONE, question.number, bytes, (size_t)length - (question.kind == SECRET && bytes[length - 1] == '\n'));
  if (question.kind == SECRET) restore_echo();
}

static void on_signal(int number) {
  static const char late[] = "ibscope: the command did not stop in time\n";
  int saved = errno;
  if (number == SIGALRM) {
    restore_echo();
    /* Standard error may be the very pipe that is stuck. */
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) > 0 && write(STDERR_FILENO, late, sizeof late - 1) < 0) errno = saved;
    _exit(128 + (signalled ? signalled : number));
  }
  if (!signalled) {
    signalled = number;
    alarm(GRACE_SECONDS);
    if (write(wakeup[1], "", 1) < 0) errno = saved;
  }
}

static void on_broken_pipe(int number) { (void)number; }

/* What the caller ignores stays ignored, as under nohup. Handlers do not outlast an exec, as ignoring would. */
static void catch_signals(void) {
  const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGALRM, SIGPIPE};
  if (pipe(wakeup) < 0) wakeup[0] = wakeup[1] = -1;
  for (int i = 0; i < 2; i++) wakeup[i] = above_standard(wakeup[i]);
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    struct sigaction before, action = {.sa_handler = numbers[i] == SIGPIPE ? on_broken_pipe : on_signal};
    if (sigaction(numbers[i], NULL, &before) == 0 && (before.sa_handler != SIG_IGN || numbers[i] == SIGALRM))
      sigaction(numbers[i], &action, NULL);
  }
}

/* Answers the service until it gives the command's status. */
static int attend(void) {
  for (;;) {
    pass_signal_on();
    struct pollfd ready[] = {{.fd = service, .events = POLLIN},
                             {.fd = waiting ? STDIN_FILENO : -1, .events = POLLIN},
                             {.fd = signalled ? -1 : wakeup[0], .events = POLLIN}};
    if (poll(ready, sizeof ready / sizeof *ready, -1) < 0 && errno != EINTR) lost(strerror(errno));
    if (ready[0].revents) {
      struct frame frame;
      const char *problem = receive(&frame);
      if (problem) lost(problem);
      switch (frame.kind) {
        case EXIT: return frame.number;
        case OUT: write_out(STDOUT_FILENO, &frame); break;
        case ERR: write_out(STDERR_FILENO, &frame); break;
        case IDENTIFY: identify(&frame); break;
        case READ:
        case SECRET: queue(&frame); break;
        default: lost("it speaks another protocol");
      }
    } else if (ready[1].revents) {
      answer_from_input();
    }
  }
}

int main(int count, char **arguments) {
  if (count < 3) fail(BAD_INPUT, "this is the client that bin/ibscope starts; run that");
  socket_path = arguments[1];
  connect_to_service();
  catch_signals();
  send_request(arguments + 3);
  int status = attend();
  restore_echo();
  /* For some commands a signal is the way to end. The others keep the signal's status, 130 or 143. */
  if (signalled && status != 0) return 128 + signalled;
  if (status != RUN_ALONE) return status;
  setenv("IBSCOPE_ALONE", "yes", 1);
  execv(arguments[2], arguments + 2);
  fail(NO_SERVICE, "cannot run %s: %s", arguments[2], strerror(errno));
}
