// Windows 10. program.manifest makes UTF-8 the code page of the programs, so
// the narrow functions of the system and the C library take and give it.
#include <windows.h>
// These must come after it.
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <shellapi.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <mutex>
#include <system_error>
#include <thread>

#include "system/system.h"

// Windows leaves it to a program to expand an argument such as *.txt.
extern "C" {
int _dowildcard = -1;
}

namespace qubic::os {
namespace {

struct HandleCloser {
  void operator()(HANDLE handle) const {
    if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
  }
};
using Handle = std::unique_ptr<void, HandleCloser>;

HANDLE HandleOf(int file) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<HANDLE>(_get_osfhandle(file));
}

// Puts the last error into errno, and returns false.
bool Failed() {
  const DWORD error = GetLastError();
  const std::error_condition cause =
      std::system_category().default_error_condition(static_cast<int>(error));
  if (error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA) {
    errno = EPIPE;
  } else if (error == ERROR_BAD_EXE_FORMAT) {
    errno = ENOEXEC;
  } else {
    errno = cause.category() == std::generic_category() ? cause.value() : EIO;
  }
  return false;
}

std::optional<FileId> IdIfRegular(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION info{};
  if (GetFileType(file) != FILE_TYPE_DISK ||
      !GetFileInformationByHandle(file, &info)) {
    return std::nullopt;
  }
  return FileId(info.dwVolumeSerialNumber,
                uint64_t{info.nFileIndexHigh} << 32 | info.nFileIndexLow);
}

// A console deals in UTF-16, whatever the code page of the program.
bool ReadConsoleText(HANDLE console, std::span<char> into, DWORD& size) {
  std::wstring text(into.size() / 3, L'\0');
  if (!ReadConsoleW(console, text.data(), text.size(), &size, nullptr)) {
    return false;
  }
  if (text.front() == L'\x1A') size = 0;  // Ctrl-Z ends the input.
  if (size > 0) {
    size = WideCharToMultiByte(CP_UTF8, 0, text.data(), size, into.data(),
                               into.size(), nullptr, nullptr);
  }
  return true;
}

std::wstring Wide(std::string_view bytes) {
  std::wstring text(bytes.size(), L'\0');
  text.resize(MultiByteToWideChar(CP_UTF8, 0, bytes.data(), bytes.size(),
                                  text.data(), text.size()));
  return text;
}

bool WriteConsoleText(HANDLE console, std::string_view bytes) {
  const std::wstring text = Wide(bytes);
  DWORD size = 0;
  return WriteConsoleW(console, text.data(), text.size(), &size, nullptr) ||
         Failed();
}

std::atomic<bool (*)(bool)> interrupt_handler;

BOOL WINAPI OnConsoleEvent(DWORD event) {
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) return FALSE;
  const bool go_on = interrupt_handler.load()(false);
  CancelIoEx(HandleOf(kStdin), nullptr);
  return go_on;
}

// The inverse of the C library's splitting of a command line into words.
std::string CommandLine(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

// The system kills the processes of a job once its last handle is closed.
struct Process {
  Handle job;
  Handle process;

  bool Start(std::string line, std::array<HANDLE, 3> streams, DWORD flags,
             DWORD job_flags, const char* folder = nullptr) {
    job.reset(CreateJobObjectA(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | job_flags;
    if (!job ||
        !SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation,
                                 &limits, sizeof limits)) {
      return Failed();
    }
    STARTUPINFOA start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = streams[0];
    start.hStdOutput = streams[1];
    start.hStdError = streams[2];
    for (const HANDLE stream : streams) {
      SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    PROCESS_INFORMATION started{};
    if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE,
                        flags | CREATE_SUSPENDED, nullptr, folder, &start,
                        &started)) {
      return Failed();
    }
    process.reset(started.hProcess);
    // It joins the job before it runs, so nothing that it starts is left out.
    // Outside the job it could outlive this process, so it then never runs.
    const Handle thread(started.hThread);
    if (!AssignProcessToJobObject(job.get(), process.get())) {
      Failed();
      TerminateProcess(process.get(), 1);
      return false;
    }
    ResumeThread(thread.get());
    return true;
  }

  DWORD ExitStatus() const {
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return status;
  }
};

// Our end of a pipe to a child. Only a named pipe can be waited on.
class Pipe {
 public:
  Pipe() = default;
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() { Close(); }

  // Returns the child's end.
  Handle Make(bool to_child) {
    static std::atomic<unsigned> count = 0;
    const std::string name = R"(\\.\pipe\qubic-)" +
                             std::to_string(GetCurrentProcessId()) + "-" +
                             std::to_string(++count);
    end_.reset(CreateNamedPipeA(
        name.c_str(),
        (to_child ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) |
            FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, kRoom, kRoom, 0, nullptr));
    transfer_.hEvent = event_.get();
    const DWORD access = to_child ? GENERIC_READ | FILE_WRITE_ATTRIBUTES
                                  : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    return Handle(CreateFileA(name.c_str(), access, 0, nullptr, OPEN_EXISTING,
                              0, nullptr));
  }

  bool open() const { return end_ != nullptr; }
  HANDLE event() const { return event_.get(); }

  void Close() {
    DWORD size = 0;
    if (std::exchange(pending_, false)) {
      CancelIoEx(end_.get(), &transfer_);
      GetOverlappedResult(end_.get(), &transfer_, &size, TRUE);
    }
    end_.reset();
  }

  void BeginRead() {
    if (!open() || pending_) return;
    Began(ReadFile(end_.get(), block_.data(), block_.size(), nullptr,
                   &transfer_));
  }

  void BeginWrite(std::string_view bytes) {
    if (!open() || pending_) return;
    Began(WriteFile(end_.get(), block_.data(),
                    bytes.copy(block_.data(), block_.size()), nullptr,
                    &transfer_));
  }

  // The bytes that were transferred, or none if that is still going on.
  std::string_view Collect() {
    if (!pending_ || WaitForSingleObject(event(), 0) != WAIT_OBJECT_0)
      return {};
    pending_ = false;
    DWORD size = 0;
    if (!GetOverlappedResult(end_.get(), &transfer_, &size, FALSE)) Close();
    return {block_.data(), size};
  }

 private:
  static constexpr DWORD kRoom = 65536;

  void Began(bool done) {
    pending_ = done || GetLastError() == ERROR_IO_PENDING;
    if (!pending_) Close();
  }

  Handle end_;
  Handle event_{CreateEventA(nullptr, TRUE, FALSE, nullptr)};
  OVERLAPPED transfer_{};
  bool pending_ = false;
  std::array<char, kRoom> block_{};
};

}  // namespace

int Open(const std::string& path, Access access) {
  constexpr std::array kFlags = {_O_RDONLY, _O_WRONLY,
                                 _O_WRONLY | _O_CREAT | _O_EXCL};
  // Python opens files through here too, and has another code page.
  const std::wstring name = Wide(path);
  const int file = _wopen(
      name.c_str(), kFlags[static_cast<int>(access)] | _O_BINARY | _O_NOINHERIT,
      _S_IREAD | _S_IWRITE);
  // Windows says only that access to a folder is denied.
  if (file < 0 && errno == EACCES) {
    const DWORD kind = GetFileAttributesW(name.c_str());
    if (kind != INVALID_FILE_ATTRIBUTES && (kind & FILE_ATTRIBUTE_DIRECTORY)) {
      errno = EISDIR;
    }
  }
  return file;
}

bool Close(int file) { return _close(file) == 0; }

int64_t Read(int file, std::span<char> into) {
  const HANDLE handle = HandleOf(file);
  const bool console = IsTerminal(file);
  DWORD size = 0;
  SetLastError(ERROR_SUCCESS);
  const bool read =
      console ? ReadConsoleText(handle, into, size)
              : ReadFile(handle, into.data(), into.size(), &size, nullptr);
  if (size == 0 && GetLastError() == ERROR_OPERATION_ABORTED) {
    Sleep(50);  // A console's read ends a moment before the handler runs.
    errno = EINTR;
    return -1;
  }
  return read || GetLastError() == ERROR_BROKEN_PIPE || Failed() ? int64_t{size}
                                                                 : -1;
}

bool WriteAll(int file, std::string_view bytes) {
  const HANDLE handle = HandleOf(file);
  if (!bytes.empty() && IsTerminal(file))
    return WriteConsoleText(handle, bytes);
  for (DWORD size = 0; !bytes.empty(); bytes.remove_prefix(size)) {
    if (!WriteFile(handle, bytes.data(),
                   std::min<size_t>(bytes.size(), 1 << 30), &size, nullptr)) {
      return Failed();
    }
  }
  return true;
}

// _isatty is true of every device, NUL included.
bool IsTerminal(int file) {
  DWORD mode = 0;
  return _isatty(file) != 0 && GetConsoleMode(HandleOf(file), &mode);
}

bool MayWrite(const std::string& path) { return _access(path.c_str(), 2) == 0; }

bool Sync(int file) { return _commit(file) == 0; }

// Windows has no such call, and NTFS keeps a journal of its folders.
bool SyncFolder(const std::string& /*path*/) { return true; }

std::optional<FileId> RegularFileId(int file) {
  return IdIfRegular(HandleOf(file));
}

std::optional<FileId> RegularFileId(const std::string& path) {
  return IdIfRegular(Handle(CreateFileA(path.c_str(), 0, 0, nullptr,
                                        OPEN_EXISTING, 0, nullptr))
                         .get());
}

std::vector<std::string> FilesCalled(const std::string& word) {
  std::vector<std::string> files;
  if (RegularFileId(word)) files.push_back(word);
  // The shell looks in the current folder first.
  const char* variable = std::getenv("PATH");
  const std::string folders =
      ".;" + std::string(variable == nullptr ? "" : variable);
  std::array<char, 4096> path{};
  if (SearchPathA(folders.c_str(), word.c_str(), ".exe", path.size(),
                  path.data(), nullptr) > 0 &&
      RegularFileId(path.data())) {
    files.emplace_back(path.data());
  }
  return files;
}

// The file is deleted when it is closed, however the process ends.
int LockFolder(const std::string& path) {
  const std::string name = path + "/.lock";
  const int file =
      _sopen(name.c_str(), _O_WRONLY | _O_CREAT | _O_TEMPORARY | _O_NOINHERIT,
             _SH_DENYRW, _S_IREAD | _S_IWRITE);
  if (file < 0 && _doserrno == ERROR_SHARING_VIOLATION) errno = EBUSY;
  return file;
}

Pages MapPages(size_t bytes) {
  return {
      VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE),
      {bytes}};
}

void PageUnmapper::operator()(void* pages) const {
  VirtualFree(pages, 0, MEM_RELEASE);
}

bool ReleasePages(void* /*pages*/, size_t /*bytes*/) { return false; }

void PrepareProgram() {
  for (const int file : {kStdin, kStdout, kStderr}) _setmode(file, _O_BINARY);
  for (const int file : {kStdout, kStderr}) {
    DWORD mode = 0;
    if (!GetConsoleMode(HandleOf(file), &mode)) continue;
    SetConsoleMode(HandleOf(file), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // Children inherit this, so a crashed engine ends without opening a dialog.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

void SurviveBrokenPipes() {}  // Windows has no SIGPIPE.

void OnInterrupt(bool (*handler)(bool)) {
  if (interrupt_handler.exchange(handler) == nullptr) {
    SetConsoleCtrlHandler(OnConsoleEvent, TRUE);
  }
}

int UsableCores() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
  // The mask is empty for a process that spans over 64 cores.
  return own != 0 ? std::popcount(own)
                  : static_cast<int>(std::thread::hardware_concurrency());
}

std::string OwnExecutable() {
  std::string path(32768, '\0');
  path.resize(GetModuleFileNameA(nullptr, path.data(), path.size()));
  return path;
}

// No process can become another, so this one waits. What the other starts in
// turn, such as a browser, is let out of the job.
void Exec(const std::vector<std::string>& words) {
  OnInterrupt([](bool) { return true; });
  Process other;
  if (!other.Start(CommandLine(words),
                   {HandleOf(kStdin), HandleOf(kStdout), HandleOf(kStderr)}, 0,
                   JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK)) {
    return;
  }
  WaitForSingleObject(other.process.get(), INFINITE);
  ExitProcess(other.ExitStatus());
}

// The shell's library is loaded only now, since it would slow every start.
bool OpenBrowser(const std::string& address) {
  constexpr intptr_t kLastErrorCode = 32;
  const auto execute =
      reinterpret_cast<decltype(&ShellExecuteA)>(reinterpret_cast<void*>(
          GetProcAddress(LoadLibraryA("shell32.dll"), "ShellExecuteA")));
  return execute != nullptr && reinterpret_cast<intptr_t>(execute(
                                   nullptr, "open", address.c_str(), nullptr,
                                   nullptr, SW_SHOWNORMAL)) > kLastErrorCode;
}

struct Child::State : Process {
  Pipe input;
  Pipe output;
  Pipe errors;

  static std::unique_ptr<Child> Run(std::string line,
                                    const char* folder = nullptr) {
    // The child's ends can be inherited, and no other thread's child must.
    static std::mutex spawning;
    const std::lock_guard lock(spawning);
    auto state = std::make_unique<State>();
    const std::array ends = {state->input.Make(true), state->output.Make(false),
                             state->errors.Make(false)};
    if (!state->Start(std::move(line),
                      {ends[0].get(), ends[1].get(), ends[2].get()},
                      CREATE_NEW_PROCESS_GROUP, 0, folder)) {
      return nullptr;
    }
    return std::unique_ptr<Child>(new Child(std::move(state)));
  }

  // Waiting frees the files that the child had open.
  ~State() {
    TerminateJobObject(job.get(), 1);
    if (process) WaitForSingleObject(process.get(), 5000);
  }
};

std::unique_ptr<Child> Child::Run(const std::vector<std::string>& words) {
  return State::Run(CommandLine(words));
}

std::unique_ptr<Child> Child::RunIn(const std::string& folder,
                                    const std::vector<std::string>& words) {
  return State::Run(CommandLine(words), folder.c_str());
}

std::unique_ptr<Child> Child::RunCommand(const std::string& command) {
  std::string path = command;
  std::ranges::replace(path, '/', '\\');
  if (!path.ends_with(".exe") && RegularFileId(path + ".exe")) path += ".exe";
  const bool is_path =
      path.find('\\') != std::string::npos && RegularFileId(path);
  if (is_path && path.ends_with(".exe")) return Run({path});
  // The shell also knows what runs a script, from its extension.
  return State::Run("cmd.exe /d /s /c \"" +
                    (is_path ? CommandLine({path}) : command) + "\"");
}

Child::Child(std::unique_ptr<State> state) : state_(std::move(state)) {}
Child::~Child() = default;

int64_t Child::id() const { return GetProcessId(state_->process.get()); }

size_t Child::Write(std::string_view bytes, std::chrono::milliseconds wait) {
  Pipe& input = state_->input;
  input.BeginWrite(bytes);
  WaitForSingleObject(input.open() ? input.event() : state_->process.get(),
                      wait.count());
  return input.Collect().size();
}

void Child::CloseInput() { state_->input.Close(); }

void Child::Read(std::string& output, std::string& errors,
                 std::chrono::milliseconds wait) {
  std::vector<HANDLE> events;
  for (Pipe* pipe : {&state_->output, &state_->errors}) {
    if (!pipe->open()) continue;
    pipe->BeginRead();
    if (pipe->open()) {
      events.push_back(pipe->event());
    } else {
      wait = {};
    }
  }
  if (events.empty()) events.push_back(state_->process.get());
  WaitForMultipleObjects(events.size(), events.data(), FALSE, wait.count());
  output += state_->output.Collect();
  errors += state_->errors.Collect();
}

bool Child::output_open() const { return state_->output.open(); }
bool Child::errors_open() const { return state_->errors.open(); }
void Child::CloseOutput() { state_->output.Close(); }

std::optional<Child::Exit> Child::exit() const {
  if (WaitForSingleObject(state_->process.get(), 0) != WAIT_OBJECT_0) {
    return std::nullopt;
  }
  return Exit{false, state_->ExitStatus()};
}

}  // namespace qubic::os
