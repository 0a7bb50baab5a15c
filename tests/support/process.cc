#include "tests/support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/paths.h"

namespace qubic::test {
namespace {

constexpr int kPatienceMilliseconds = 120'000;

void Close(int& file) {
  if (file >= 0) close(file);
  file = -1;
}

void ReadSome(int& file, std::string& text) {
  char chunk[16384];
  const ssize_t size = read(file, chunk, sizeof chunk);
  if (size > 0) {
    text.append(chunk, size);
  } else {
    Close(file);
  }
}

}  // namespace

Process::Process(std::vector<std::string> command) {
  std::signal(SIGPIPE, SIG_IGN);
  int pipes[3][2];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int file = 0; file < 3; ++file) {
    if (pipe2(pipes[file], O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
    posix_spawn_file_actions_adddup2(&actions, pipes[file][file == 0 ? 0 : 1],
                                     file);
  }
  // The child starts as it would from a terminal, whatever we ignore.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  sigaddset(&defaults, SIGINT);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  std::vector<char*> argv(command.size() + 1);
  std::transform(command.begin(), command.end(), argv.begin(),
                 [](std::string& word) { return word.data(); });
  const int error =
      posix_spawnp(&pid_, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  for (const int end : {pipes[0][0], pipes[1][1], pipes[2][1]}) close(end);
  in_ = pipes[0][1];
  out_ = pipes[1][0];
  err_ = pipes[2][0];
  fcntl(in_, F_SETFL, O_NONBLOCK);
  if (error != 0) throw std::runtime_error("cannot run " + command[0]);
}

Process::~Process() {
  for (int* file : {&in_, &out_, &err_}) Close(*file);
  if (pid_ < 0) return;
  Signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::Pump(std::string_view* unwritten) {
  pollfd files[] = {{out_, POLLIN, 0},
                    {err_, POLLIN, 0},
                    {unwritten != nullptr ? in_ : -1, POLLOUT, 0}};
  if (poll(files, 3, kPatienceMilliseconds) == 0) {
    throw std::runtime_error("the child hangs; it wrote:\n" + result_.out +
                             result_.err);
  }
  if (files[0].revents != 0) ReadSome(out_, result_.out);
  if (files[1].revents != 0) ReadSome(err_, result_.err);
  if (unwritten != nullptr && files[2].revents != 0) {
    const ssize_t size = write(in_, unwritten->data(), unwritten->size());
    if (size >= 0) {
      unwritten->remove_prefix(size);
    } else if (errno != EAGAIN) {
      Close(in_);
    }
  }
}

void Process::Write(std::string_view bytes) {
  while (!bytes.empty() && in_ >= 0) Pump(&bytes);
}

std::optional<std::string> Process::ReadLine() {
  while (result_.out.find('\n') == std::string::npos) {
    if (out_ < 0) return std::nullopt;
    Pump();
  }
  std::string line = result_.out.substr(0, result_.out.find('\n'));
  result_.out.erase(0, line.size() + 1);
  return line;
}

std::vector<std::string> Process::ReadUntil(std::string_view prefix) {
  std::vector<std::string> lines;
  do {
    std::optional<std::string> line = ReadLine();
    if (!line) {
      throw std::runtime_error("output ended before '" + std::string(prefix) +
                               "'; stderr: " + result_.err);
    }
    lines.push_back(*std::move(line));
  } while (!lines.back().starts_with(prefix));
  return lines;
}

void Process::Signal(int signal_number) const {
  if (pid_ > 0) kill(pid_, signal_number);
}

void Process::CloseInput() { Close(in_); }
void Process::CloseOutput() { Close(out_); }

RunResult Process::Wait() {
  while (out_ >= 0 || err_ >= 0) Pump();
  int status = 0;
  if (pid_ > 0 && waitpid(std::exchange(pid_, -1), &status, 0) > 0) {
    result_.exit_status =
        WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return result_;
}

RunResult Process::Finish() {
  CloseInput();
  return Wait();
}

RunResult RunProgram(std::vector<std::string> command, std::string_view input) {
  Process process(std::move(command));
  process.Write(input);
  return process.Finish();
}

std::vector<std::string> Qubic(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), ProgramPath("qubic"));
  return arguments;
}

RunResult RunQubic(std::vector<std::string> arguments, std::string_view input) {
  return RunProgram(Qubic(std::move(arguments)), input);
}

std::vector<std::string> Lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

}  // namespace qubic::test
