// qubic-verify: the proof checker as a program of its own.
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>

#include "tools/verify/checker.h"

namespace {

constexpr const char* kUsage =
    "Usage: qubic-verify PROOF [--fen TEXT] [--json]\n"
    "Checks a certificate from `qubic prove`; - is stdin. The last line is "
    "the\n"
    "proven value and the position, or the first flaw with exit status 1.\n"
    "  --fen TEXT  Demand this position, exactly as one-line notation writes "
    "it\n"
    "  --json      Print one JSON object\n"
    "Example: qubic-verify board.proof\n";

// No text of an unchecked file reaches a verdict, so nothing needs escaping.
void PrintJson(const qubic_verify::Verdict& verdict) {
  if (verdict.flaw.empty()) {
    std::cout << R"({"valid":true,"value":")" << verdict.claim
              << R"(","position":")" << verdict.position;
  } else {
    std::cout << R"({"valid":false,"flaw":")" << verdict.flaw;
  }
  std::cout << R"(","bytes":)" << verdict.bytes << R"(,"steps":)"
            << verdict.steps << "}\n";
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::optional<std::string> path;
  std::optional<std::string> position;
  bool json = false;
  for (int i = 1; i < argc; ++i) {
    const std::string argument = argv[i];
    if (argument == "--help" || argument == "-h") {
      std::cout << kUsage;
      return 0;
    }
    if (argument == "--json") {
      json = true;
    } else if (argument == "--fen" && i + 1 < argc) {
      position = argv[++i];
    } else if (!path && !argument.starts_with("--")) {
      path = argument;
    } else {
      std::cerr << "error: unexpected argument " << argument << "\n" << kUsage;
      return 2;
    }
  }
  if (!path) {
    std::cerr << "error: PROOF is required\n" << kUsage;
    return 2;
  }
  std::ifstream file;
  if (*path != "-") file.open(*path, std::ios::binary);
  if (!file) {
    std::cerr << *path << ": error: cannot open: " << std::strerror(errno)
              << "\n";
    return 1;
  }
  const qubic_verify::Verdict verdict =
      qubic_verify::Check(*path == "-" ? std::cin : file, position);
  if (json) {
    PrintJson(verdict);
  } else if (verdict.flaw.empty()) {
    std::cout << "Checked " << verdict.steps << " steps in " << verdict.bytes
              << " bytes.\n"
              << verdict.claim << " " << verdict.position << "\n";
  } else {
    std::cout << "flawed at byte " << verdict.bytes << ": " << verdict.flaw
              << "\n";
  }
  // A flaw must not pass unseen when the verdict is redirected.
  if (!verdict.flaw.empty() && isatty(STDOUT_FILENO) == 0) {
    std::cerr << *path << ": error: at byte " << verdict.bytes << ": "
              << verdict.flaw << "\n";
  }
  return verdict.flaw.empty() && std::cout.flush() ? 0 : 1;
}
