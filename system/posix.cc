// Linux and macOS. The browser's build uses the parts that it has.
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>

#include "system/system.h"

#ifdef __linux__
#include <sys/auxv.h>
#include <sys/prctl.h>

#include "system/cpu_quota.h"
#endif
#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#define environ (*_NSGetEnviron())
#endif

namespace qubic::os {
namespace {

// Leaves errno as it was, so that a cause outlives the cleaning up.
void Discard(int& file) {
  const int cause = errno;
  if (file >= 0) close(std::exchange(file, -1));
  errno = cause;
}

std::optional<FileId> IdIfRegular(bool found, const struct stat& file) {
  if (!found || !S_ISREG(file.st_mode)) return std::nullopt;
  return FileId(file.st_dev, file.st_ino);
}

std::atomic<bool (*)(bool)> interrupt_handler;

void OnSignal(int signal_number) {
  if (interrupt_handler.load()(signal_number == SIGTERM)) return;
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

std::vector<char*> ArgumentVector(const std::vector<std::string>& words) {
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) {
    arguments[i] = const_cast<char*>(words[i].c_str());
  }
  return arguments;
}

// Starts `words` in process group `group`, or in a new one for 0. A stream of
// -1 is /dev/null.
pid_t Spawn(const std::vector<std::string>& words, pid_t group,
            const std::array<int, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) {
    if (streams[i] >= 0) {
      posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    } else {
      posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
    }
  }
  // The child starts as it would from a terminal, whatever is ignored here.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGINT);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP |
                                            POSIX_SPAWN_SETSIGMASK |
                                            POSIX_SPAWN_SETSIGDEF);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, words[0].c_str(), &actions, &attributes,
                                 ArgumentVector(words).data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  // Under an emulator posix_spawn may return before the child has its group,
  // which the next child must join. If it already has, this does nothing.
  if (error == 0) setpgid(pid, group);
  errno = error;
  return error == 0 ? pid : -1;
}

struct Pipe {
  int reader = -1;
  int writer = -1;

  Pipe() = default;
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    Discard(reader);
    Discard(writer);
  }

  bool Make() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return false;
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    reader = ends[0];
    writer = ends[1];
    return true;
  }

  void ReadInto(std::string& text) {
    std::array<char, 65536> block;  // All that a pipe holds.
    const ssize_t size = read(reader, block.data(), block.size());
    if (size > 0) {
      text.append(block.data(), size);
    } else if (size == 0 || errno != EINTR) {
      Discard(reader);
    }
  }
};

// The children that Linux lists for the main thread, which adopts the orphans.
std::set<pid_t> MainThreadsChildren() {
  std::ifstream list("/proc/self/task/" + std::to_string(getpid()) +
                     "/children");
  return {std::istream_iterator<pid_t>(list), {}};
}

// Adopts the descendants that lose their parent, so as to kill them.
struct Orphanage {
  Orphanage() {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    spared.insert(getpgrp());
  }

  // Each death may leave further orphans.
  void KillOrphans() const {
    for (bool killed = true; std::exchange(killed, false);) {
      for (const pid_t pid : MainThreadsChildren()) {
        if (spared.contains(pid) || spared.contains(getpgid(pid))) continue;
        killed |= kill(pid, SIGKILL) == 0 && waitpid(pid, nullptr, 0) == pid;
      }
    }
  }

  std::mutex mutex;
  std::set<pid_t> spared = MainThreadsChildren();  // Processes, or groups.
};

}  // namespace

int Open(const std::string& path, Access access) {
  constexpr std::array kFlags = {O_RDONLY, O_WRONLY,
                                 O_WRONLY | O_CREAT | O_EXCL};
  return open(path.c_str(), kFlags[static_cast<int>(access)] | O_CLOEXEC, 0666);
}

bool Close(int file) { return close(file) == 0; }

int64_t Read(int file, std::span<char> into) {
  return read(file, into.data(), into.size());
}

bool WriteAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

bool IsTerminal(int file) { return isatty(file) != 0; }

bool MayWrite(const std::string& path) {
  return access(path.c_str(), W_OK) == 0;
}

bool Sync(int file) { return fsync(file) == 0; }

bool SyncFolder(const std::string& path) {
  int folder = Open(path, Access::kRead);
  const bool fine =
      folder < 0 ? errno == EACCES : Sync(folder) || errno == EINVAL;
  Discard(folder);
  return fine;
}

std::optional<FileId> RegularFileId(int file) {
  struct stat status {};
  return IdIfRegular(fstat(file, &status) == 0, status);
}

std::optional<FileId> RegularFileId(const std::string& path) {
  struct stat status {};
  return IdIfRegular(stat(path.c_str(), &status) == 0, status);
}

std::vector<std::string> FilesCalled(const std::string& word) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value == nullptr ? "" : value);
  };
  std::vector<std::string> files = {
      word.starts_with("~/") ? variable("HOME") + word.substr(1) : word};
  if (!RegularFileId(files[0])) files.clear();
  if (word.find('/') != std::string::npos) return files;
  std::istringstream folders(variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::string path = std::filesystem::path(folder) / word;
    if (!RegularFileId(path) || access(path.c_str(), X_OK) != 0) continue;
    files.push_back(path);
    break;
  }
  return files;
}

int LockFolder(const std::string& path) {
  int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // A file system that has no locks is used without one.
  if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0 &&
      errno == EWOULDBLOCK) {
    errno = EBUSY;
    Discard(folder);
  }
  return folder;
}

Pages MapPages(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
#ifdef __linux__
  madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return {pages, {bytes}};
}

void PageUnmapper::operator()(void* pages) const { munmap(pages, bytes); }

bool ReleasePages([[maybe_unused]] void* pages, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  return madvise(pages, bytes, MADV_DONTNEED) == 0;
#else
  return false;
#endif
}

// Past `ulimit -f` a write then fails, and is reported like any other.
void PrepareProgram() { std::signal(SIGXFSZ, SIG_IGN); }

void SurviveBrokenPipes() { std::signal(SIGPIPE, SIG_IGN); }

void OnInterrupt(bool (*handler)(bool)) {
  interrupt_handler = handler;
  struct sigaction action {};
  action.sa_handler = OnSignal;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

int UsableCores() {
  int cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  cpu_set_t own;
  if (sched_getaffinity(0, sizeof own, &own) == 0) cores = CPU_COUNT(&own);
  cores = WithinCpuQuota(cores);
#endif
  return std::max(1, cores);
}

std::string OwnExecutable() {
#if defined(__APPLE__)
  std::array<char, 4096> buffer{};
  uint32_t size = buffer.size();
  _NSGetExecutablePath(buffer.data(), &size);
  const char* path = buffer.data();
#elif defined(__linux__)
  // This needs no /proc, and holds after the program has been rebuilt.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const char* path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
#else
  const char* path = "";
#endif
  std::error_code error;
  return std::filesystem::weakly_canonical(path, error);
}

void Exec(const std::vector<std::string>& words) {
  execv(words[0].c_str(), ArgumentVector(words).data());
}

bool OpenBrowser(const std::string& address) {
#ifdef __APPLE__
  constexpr const char* kOpener = "open";
#else
  constexpr const char* kOpener = "xdg-open";
#endif
  return Spawn({kOpener, address}, 0, {-1, -1, -1}) > 0;
}

// The guard is a shell that leads the child's process group. Its input is the
// lifeline, which only this process holds open. However this process ends,
// kill -9 included, the guard wakes and kills the group.
struct Child::State {
  pid_t guard = -1;
  pid_t child = -1;
  Pipe lifeline;
  Pipe input;  // Its reader stays open, so that no write raises SIGPIPE.
  Pipe output;
  Pipe errors;
  Orphanage* orphanage = nullptr;

  // Neither process is reaped before this, so their ids cannot have been
  // reused.
  ~State() {
    const int cause = errno;
    for (const pid_t pid : {guard, child}) {
      if (pid < 0) continue;
      kill(-pid, SIGKILL);  // The child may have made a group of its own.
      kill(pid, SIGKILL);
      while (waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
      }
    }
    if (orphanage != nullptr) {
      const std::lock_guard lock(orphanage->mutex);
      for (const pid_t pid : {guard, child}) orphanage->spared.erase(pid);
      orphanage->KillOrphans();
    }
    errno = cause;
  }
};

std::unique_ptr<Child> Child::Run(const std::vector<std::string>& words) {
  // macOS cannot make a pipe close-on-exec in one step, and another thread's
  // child must not inherit it in between.
  static std::mutex spawning;
  const std::lock_guard lock(spawning);
  auto state = std::make_unique<State>();
  auto& [guard, child, lifeline, input, output, errors, orphanage] = *state;
  if (!lifeline.Make() || !input.Make() || !output.Make() || !errors.Make()) {
    return nullptr;
  }
  guard = Spawn({"/bin/sh", "-c", "read -r _; kill -s KILL 0"}, 0,
                {lifeline.reader, -1, -1});
  if (guard < 0) return nullptr;
  child = Spawn(words, guard, {input.reader, output.writer, errors.writer});
  if (child < 0) return nullptr;
  for (int* end : {&lifeline.reader, &output.writer, &errors.writer}) {
    Discard(*end);
  }
  fcntl(input.writer, F_SETFL, O_NONBLOCK);
  return std::unique_ptr<Child>(new Child(std::move(state)));
}

// posix_spawn can change folder only from glibc 2.29 on.
std::unique_ptr<Child> Child::RunIn(const std::string& folder,
                                    const std::vector<std::string>& words) {
  static Orphanage orphanage;
  const std::lock_guard lock(orphanage.mutex);
  std::error_code ignored;  // Another user may have no right to come back.
  const std::filesystem::path home = std::filesystem::current_path(ignored);
  std::filesystem::current_path(folder);
  std::unique_ptr<Child> child = Run(words);
  const int cause = errno;
  std::filesystem::current_path(home, ignored);
  errno = cause;
  if (child == nullptr) return nullptr;
  child->state_->orphanage = &orphanage;
  orphanage.spared.insert({child->state_->guard, child->state_->child});
  return child;
}

std::unique_ptr<Child> Child::RunCommand(const std::string& command) {
  const bool is_path = command.find('/') != std::string::npos &&
                       access(command.c_str(), F_OK) == 0;
  return is_path ? Run({command}) : Run({"/bin/sh", "-c", command});
}

Child::Child(std::unique_ptr<State> state) : state_(std::move(state)) {}
Child::~Child() = default;

int64_t Child::id() const { return state_->child; }

size_t Child::Write(std::string_view bytes, std::chrono::milliseconds wait) {
  pollfd room{state_->input.writer, POLLOUT, 0};
  poll(&room, 1, static_cast<int>(wait.count()));
  return std::max<ssize_t>(0, write(room.fd, bytes.data(), bytes.size()));
}

void Child::CloseInput() { Discard(state_->input.writer); }

void Child::Read(std::string& output, std::string& errors,
                 std::chrono::milliseconds wait) {
  std::array<pollfd, 2> streams = {
      {{state_->output.reader, POLLIN, 0}, {state_->errors.reader, POLLIN, 0}}};
  if (poll(streams.data(), 2, static_cast<int>(wait.count())) <= 0) return;
  if (streams[0].revents != 0) state_->output.ReadInto(output);
  if (streams[1].revents != 0) state_->errors.ReadInto(errors);
}

bool Child::output_open() const { return state_->output.reader >= 0; }
bool Child::errors_open() const { return state_->errors.reader >= 0; }
void Child::CloseOutput() { Discard(state_->output.reader); }

std::optional<Child::Exit> Child::exit() const {
  siginfo_t info{};
  // With SIGCHLD ignored the system reaps the child, and its status is lost.
  if (waitid(P_PID, state_->child, &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
    return Exit{false, -1};
  }
  if (info.si_pid == 0) return std::nullopt;
  return Exit{info.si_code != CLD_EXITED, info.si_status};
}

}  // namespace qubic::os
