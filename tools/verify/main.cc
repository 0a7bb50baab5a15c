// qubic-verify: the proof checker as a program of its own.
#include <fcntl.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>

#include "tools/verify/checker.h"

namespace {

constexpr char kUsage[] = R"(Usage: qubic-verify PROOF [--fen TEXT] [--json]
Checks a certificate from `qubic prove`; - is stdin. The last line is the
proven value and the position, or the first flaw with exit status 1.
  --fen TEXT  Demand this position, exactly as one-line notation writes it
  --json      Print one JSON object
Example: qubic-verify board.proof
)";

// `text` with control characters, and bytes that are not UTF-8, as \xNN.
std::string Escaped(const std::string& text) {
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(text[at]); };
  std::string escaped;
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    const uint8_t first = byte(at);
    end = at + 1;
    while (first >= 0xC2 && (byte(end) & 0xC0) == 0x80) ++end;
    const bool whole = static_cast<int>(end - at) == std::countl_one(first);
    // Some characters break the line, or turn the text after them around.
    const std::string c = text.substr(at, end - at);
    const bool disturbs = c == "\xD8\x9C" || c == "\xE2\x80\x8E" ||
                          c == "\xE2\x80\x8F" ||
                          (c >= "\xE2\x80\xA8" && c <= "\xE2\x80\xAE") ||
                          (c >= "\xE2\x81\xA6" && c <= "\xE2\x81\xAF");
    if ((first >= ' ' && first <= '~') ||
        (whole && !disturbs &&
         (first > 0xC2 || (first == 0xC2 && byte(at + 1) >= 0xA0)))) {
      escaped += c;
    } else {
      constexpr const char* kDigits = "0123456789ABCDEF";
      escaped += {'\\', 'x', kDigits[first / 16], kDigits[first % 16]};
      end = at + 1;
    }
  }
  return escaped;
}

int UsageError(const std::string& cause) {
  std::cerr << "error: " << cause << "\n" << kUsage;
  return 2;
}

// Lost output is a failure.
int Finish(int exit_status) {
  if (std::cout.flush()) return exit_status;
  std::cerr << "error: cannot write to stdout: " << std::strerror(errno)
            << "\n";
  return 1;
}

// No text of an unchecked file reaches a verdict, so nothing needs escaping.
void PrintJson(const qubic_verify::Verdict& verdict) {
  if (verdict.flaw.empty()) {
    std::cout << R"({"valid":true,"value":")" << verdict.claim
              << R"(","position":")" << verdict.position << '"';
    if (verdict.distance) std::cout << R"(,"distance":)" << *verdict.distance;
    if (verdict.within) std::cout << R"(,"within":)" << *verdict.within;
  } else {
    std::cout << R"({"valid":false,"flaw":")" << verdict.flaw << '"';
  }
  std::cout << R"(,"bytes":)" << verdict.bytes << R"(,"steps":)"
            << verdict.steps << "}\n";
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
#ifdef _WIN32
  for (const int stream : {0, 1, 2}) _setmode(stream, _O_BINARY);
#else
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  std::optional<std::string> path;
  std::optional<std::string> position;
  bool json = false;
  for (int i = 1; i < argc; ++i) {
    const std::string argument = argv[i];
    if (argument == "--help" || argument == "-h") {
      std::cout << kUsage;
      return Finish(0);
    }
    if (argument == "--json") {
      json = true;
    } else if (argument == "--fen" && i + 1 < argc) {
      position = argv[++i];
    } else if (!path && !argument.starts_with("--")) {
      path = argument;
    } else {
      return UsageError("unexpected argument " + Escaped(argument));
    }
  }
  if (!path) return UsageError("PROOF is required");
  const std::string name = Escaped(*path);
  std::ifstream file;
  if (*path != "-") file.open(*path, std::ios::binary);
  if (!file) {
    std::cerr << name << ": error: cannot open: " << std::strerror(errno)
              << "\n";
    return 1;
  }
  const qubic_verify::Verdict verdict =
      qubic_verify::Check(*path == "-" ? std::cin : file, position);
  if (json) {
    PrintJson(verdict);
  } else if (verdict.flaw.empty()) {
    std::cout << "Checked " << verdict.steps << " steps in " << verdict.bytes
              << " bytes.\n";
    if (verdict.within) {
      std::cout << "It is a " << verdict.claim
                << (verdict.distance ? " in " : " within ") << *verdict.within
                << ".\n";
    }
    std::cout << verdict.claim << " " << verdict.position << "\n";
  } else {
    std::cout << "flawed at byte " << verdict.bytes << ": " << verdict.flaw
              << "\n";
  }
  const int exit_status = Finish(verdict.flaw.empty() ? 0 : 1);
  // A flaw must not pass unseen when the verdict is redirected.
  if (!verdict.flaw.empty() && isatty(STDOUT_FILENO) == 0) {
    std::cerr << name << ": error: at byte " << verdict.bytes << ": "
              << verdict.flaw << "\n";
  }
  return exit_status;
}
