// All that Qubic asks of the operating system beyond standard C++. posix.cc and
// windows.cc each provide it. Text and paths are UTF-8, and files are binary.
// A failure gives -1, false or null, and errno says why.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qubic::os {

// Files, by their descriptors. No child process inherits one.

inline constexpr int kStdin = 0;
inline constexpr int kStdout = 1;
inline constexpr int kStderr = 2;

enum class Access { kRead, kWrite, kCreateNew };
int Open(const std::string& path, Access access);
bool Close(int file);
// Returns as soon as some bytes have come, or 0 at the end. Ctrl-C, if it is
// caught, breaks the wait with EINTR.
int64_t Read(int file, std::span<char> into);
bool WriteAll(int file, std::string_view bytes);
bool IsTerminal(int file);
bool MayWrite(const std::string& path);

// These wait for the disk. A folder that cannot be synced is no failure.
bool Sync(int file);
bool SyncFolder(const std::string& path);

// What tells a regular file from all others, under any of its names.
using FileId = std::pair<uint64_t, uint64_t>;
std::optional<FileId> RegularFileId(int file);
std::optional<FileId> RegularFileId(const std::string& path);

// The regular files that a word of a shell command may mean: the one of that
// path, and the program of that name on the PATH.
std::vector<std::string> FilesCalled(const std::string& word);

// The lock lasts until the result is closed. EBUSY if another process has it.
int LockFolder(const std::string& path);

// Memory, which starts as zeros and takes up room only as it is touched.

struct PageUnmapper {
  size_t bytes;
  void operator()(void* pages) const;
};
using Pages = std::unique_ptr<void, PageUnmapper>;
Pages MapPages(size_t bytes);
// Zeroes the pages without touching them, where the system can.
bool ReleasePages(void* pages, size_t bytes);

// This process.

// To be called first by a program, but never by a library.
void PrepareProgram();
// From now on a write to a pipe that has no reader fails with EPIPE.
void SurviveBrokenPipes();
// Calls `handler` at Ctrl-C, or with true at SIGTERM, and ends the process if
// it returns false. It may be called inside a signal handler.
void OnInterrupt(bool (*handler)(bool terminated));
// At least one. It heeds the process's affinity, and a container's quota.
int UsableCores();
// The absolute path of the running program.
std::string OwnExecutable();
// Hands the streams, Ctrl-C and the exit status over to the program words[0].
// Returns only on failure.
void Exec(const std::vector<std::string>& words);
// The browser outlives this process.
bool OpenBrowser(const std::string& address);

// A child process with a pipe on each of its streams. It does not see Ctrl-C.
// It is killed, with all that it has started, when this object goes or this
// process ends in any way.
class Child {
 public:
  struct Exit {
    bool by_signal;
    int64_t number;  // The signal, or else the exit status; -1 if unknown.
  };

  // words[0] is a program's path, or its name on PATH.
  static std::unique_ptr<Child> Run(const std::vector<std::string>& words);
  // The same, working in `folder`. On Linux this also kills descendants that
  // have left the child's process group. On POSIX the whole process is in
  // `folder` for a moment, so other threads must use absolute paths.
  static std::unique_ptr<Child> RunIn(const std::string& folder,
                                      const std::vector<std::string>& words);
  // `command` is a program's path, or else a line for the system's shell.
  static std::unique_ptr<Child> RunCommand(const std::string& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  int64_t id() const;
  // Returns how many bytes were written within `wait`. The next call must go
  // on with the rest. A child that has ended seems only not to be reading.
  size_t Write(std::string_view bytes, std::chrono::milliseconds wait);
  void CloseInput();
  // Appends what has come on stdout and stderr, waiting up to `wait` for either
  // to bring something or to end.
  void Read(std::string& output, std::string& errors,
            std::chrono::milliseconds wait);
  bool output_open() const;
  bool errors_open() const;
  void CloseOutput();
  // How the child ended, if it has.
  std::optional<Exit> exit() const;

 private:
  struct State;
  explicit Child(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace qubic::os
