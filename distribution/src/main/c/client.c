/* Hands a command to ibscope serve, and lends it this process's streams, terminal and files.
 * docs/socket-protocol.md has the protocol. The arguments go to the service unread.
 *
 *   client SOCKET LAUNCHER ARGUMENT...
 *
 * LAUNCHER is run with the same arguments if the service cannot be reached, or says that the command must run by itself. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <ctype.h>
#include <dirent.h>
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

#define GREETING "ibscope 3"

enum { OUT = 'O', ERR = 'E', READ = 'I', SECRET = 'S', FILES = 'F', EXIT = 'X' };
enum { REQUEST = 'Q', DONE = 'D', FAILED = 'N', INTERRUPT = 'C' };
enum { RUN_ALONE = -1, BAD_INPUT = 2, NO_SERVICE = 3 };
enum { HEADER = 9, MAX_BODY = 8 << 20, MAX_READ = 1 << 16, MAX_CHUNK = 1 << 20, MAX_QUESTIONS = 64 };
enum { GREETING_SECONDS = 1, GRACE_SECONDS = 3 };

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

/* Waits for the greeting, so that a service which wakes late finds no request to carry out. Returns whether it came. */
static int connect_to_service(void) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  /* A path that is too long for a socket's address is reached through a descriptor. */
  if (snprintf(address.sun_path, sizeof address.sun_path, "%s", socket_path) >= (int)sizeof address.sun_path) {
    int file = open(socket_path, O_PATH);
    if (file < 0) return 0;
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d", above_standard(file));
  }
  service = above_standard(socket(AF_UNIX, SOCK_STREAM, 0));
  limit_waits(GREETING_SECONDS);
  struct ucred peer;
  socklen_t size = sizeof peer;
  struct frame hello;
  if (connect(service, (struct sockaddr *)&address, sizeof address) < 0 ||
      getsockopt(service, SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0 || peer.uid != geteuid() || receive(&hello) ||
      strcmp(hello.body, GREETING))
    return 0;
  limit_waits(0);
  return 1;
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

static void send_request(const char *launcher, char **arguments) {
  static char text[MAX_READ];
  char *body;
  size_t length;
  FILE *request = open_memstream(&body, &length);
  if (!request || !getcwd(text, sizeof text)) fail(NO_SERVICE, "cannot tell the working folder: %s", strerror(errno));
  put_field(request, text, (ssize_t)strlen(text));
  for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
    if (isatty(descriptor)) fputc('0' + descriptor, request);
  fputc('\0', request);
  put_field(request, launcher, (ssize_t)strlen(launcher));
  put_list(request, environ);
  put_list(request, arguments);
  if (fclose(request)) fail(NO_SERVICE, "cannot make the request: %s", strerror(errno));
  send_frame(REQUEST, 0, body, length);
  free(body);
}

/* Returns -1 if it fails. */
static int write_all(int descriptor, const char *bytes, size_t length) {
  for (size_t at = 0; at < length;) {
    ssize_t written = write(descriptor, bytes + at, length - at);
    if (written < 0 && errno == EAGAIN)
      poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
    else if (written < 0 && errno != EINTR)
      return -1;
    at += written < 0 ? 0 : (size_t)written;
    pass_signal_on();
  }
  return 0;
}

static void write_out(int descriptor, const struct frame *frame) {
  if (write_all(descriptor, frame->body, frame->length) < 0)
    refuse(frame->number, strerror(errno));
  else
    send_frame(DONE, frame->number, "", 0);
}

static int open_file(const char *name, const char *letters) {
  int flags = !strpbrk(letters, "wa") ? O_RDONLY : strchr(letters, 'r') ? O_RDWR : O_WRONLY;
  const int meanings[] = {O_APPEND, O_TRUNC, O_CREAT, O_CREAT | O_EXCL, O_DSYNC};
  for (int i = 0, writes = flags != O_RDONLY; writes && "atcxs"[i]; i++) flags |= strchr(letters, "atcxs"[i]) ? meanings[i] : 0;
  int file = open(name, flags | O_NOCTTY, 0666);
  if (file < 0) return -1;
  file = above_standard(file);
  /* It tells other writers that this draft is not abandoned. */
  if (flags & O_EXCL) fcntl(file, F_SETLK, &(struct flock){.l_type = F_WRLCK});
  return file;
}

static int list_folder(const char *name, FILE *answer) {
  DIR *folder = opendir(name);
  if (!folder) return -1;
  for (struct dirent *entry; (entry = readdir(folder));) fprintf(answer, "%s/", entry->d_name);
  return closedir(folder);
}

/* The subject is a file's name, or a handle that open gave. Returns less than 0 if it fails. */
static int do_with_file(const char *verb, const char *subject, const char *argument, size_t length, FILE *answer) {
  static char bytes[MAX_CHUNK];
  if (!strcmp(verb, "stat") || !strcmp(verb, "lstat")) {
    struct stat file;
    if ((*verb == 'l' ? lstat : stat)(subject, &file) < 0) return -1;
    return fprintf(answer, "%u %jd %jd %jd %jd", file.st_mode, (intmax_t)file.st_size,
                   (intmax_t)((uintmax_t)file.st_mtim.tv_sec * 1000000000 + (uintmax_t)file.st_mtim.tv_nsec),
                   (intmax_t)file.st_dev, (intmax_t)file.st_ino);
  }
  if (!strcmp(verb, "open")) {
    int file = open_file(subject, argument);
    return file < 0 ? -1 : fprintf(answer, "%d", file);
  }
  if (!strcmp(verb, "read")) {
    size_t wanted = strtoul(argument, NULL, 10);
    /* The signal may have come just before. */
    struct pollfd ready[] = {{.fd = atoi(subject), .events = POLLIN}, {.fd = wakeup[0], .events = POLLIN}};
    if (poll(ready, 2, -1) < 0 || !ready[0].revents) return errno = EINTR, -1;
    ssize_t got = read(atoi(subject), bytes, wanted < sizeof bytes ? wanted : sizeof bytes);
    return got < 0 ? -1 : (int)fwrite(bytes, 1, (size_t)got, answer);
  }
  if (!strcmp(verb, "access"))
    return access(subject, (strchr(argument, 'r') ? R_OK : 0) | (strchr(argument, 'w') ? W_OK : 0) | (strchr(argument, 'x') ? X_OK : 0));
  if (!strcmp(verb, "write")) return write_all(atoi(subject), argument, length);
  if (!strcmp(verb, "close")) return close(atoi(subject));
  if (!strcmp(verb, "list")) return list_folder(subject, answer);
  if (!strcmp(verb, "realpath")) return realpath(subject, bytes) ? fputs(bytes, answer) : -1;
  if (!strcmp(verb, "mkdir")) return mkdir(subject, 0777);
  if (!strcmp(verb, "remove")) return remove(subject);
  if (!strcmp(verb, "rename")) return rename(subject, argument);
  if (!strcmp(verb, "chmod")) return chmod(subject, (mode_t)atoi(argument) & 07777);
  errno = ENOTSUP;
  return -1;
}

/* A signal ends a wait for a pipe. */
static void answer_about_files(const struct frame *frame) {
  const char *end = frame->body + frame->length, *subject = strchr(frame->body, '\0') + 1;
  const char *argument = subject < end ? strchr(subject, '\0') + 1 : NULL;
  if (!argument || argument > end) lost("it speaks another protocol");
  char *body;
  size_t length;
  FILE *answer = open_memstream(&body, &length);
  if (!answer) lost(strerror(errno));
  int error = do_with_file(frame->body, subject, argument, (size_t)(end - argument), answer) < 0 ? errno : 0;
  if (fclose(answer)) lost(strerror(errno));
  pass_signal_on();
  if (error || length > MAX_BODY)
    refuse(frame->number, strerror(error ? error : E2BIG));
  else
    send_frame(DONE, frame->number, body, length);
  free(body);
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
static int attend(const char **handover) {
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
        case EXIT: *handover = frame.body; return frame.number;
        case OUT: write_out(STDOUT_FILENO, &frame); break;
        case ERR: write_out(STDERR_FILENO, &frame); break;
        case FILES: answer_about_files(&frame); break;
        case READ:
        case SECRET: queue(&frame); break;
        default: lost("it speaks another protocol");
      }
    } else if (ready[1].revents) {
      answer_from_input();
    }
  }
}

static _Noreturn void hand_back(char **launcher, const char *variable, const char *value) {
  setenv(variable, value, 1);
  execv(*launcher, launcher);
  fail(NO_SERVICE, "cannot run %s: %s", *launcher, strerror(errno));
}

int main(int count, char **arguments) {
  if (count < 3) fail(BAD_INPUT, "this is the client that bin/ibscope starts; run that");
  socket_path = arguments[1];
  /* The Java client then looks for another service, or says what is wrong with this one. */
  if (!connect_to_service()) hand_back(arguments + 2, "IBSCOPE_CLIENT", "failed");
  catch_signals();
  send_request(arguments[2], arguments + 3);
  const char *handover;
  int status = attend(&handover);
  restore_echo();
  /* For some commands a signal is the way to end. The others keep the signal's status, 130 or 143. */
  if (signalled && status != 0) return 128 + signalled;
  if (status != RUN_ALONE) return status;
  hand_back(arguments + 2, "IBSCOPE_ALONE", handover);
}
