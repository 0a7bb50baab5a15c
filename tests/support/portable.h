// For tests that also run on Windows.
#pragma once

#include <string>

#include "gmock/gmock.h"

namespace qubic::test {

// Ends the test as skipped, with what it `needs`, on a system other than POSIX
// or Linux. What it has checked up to here still counts.
void RequirePosix(const std::string& needs);
void RequireLinux(const std::string& needs);

// Each of these needs POSIX.
void MakeSymlink(const std::string& target, const std::string& link);
void MakeNamedPipe(const std::string& path);

// Sets a variable for this process and its children, until the object goes.
class ScopedVariable {
 public:
  ScopedVariable(std::string name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  std::string name_;
  std::string before_;
};

// On Windows GoogleTest's own matchers know neither groups nor sets.
testing::Matcher<const std::string&> MatchesRegex(const std::string& pattern);
testing::Matcher<const std::string&> ContainsRegex(const std::string& pattern);

}  // namespace qubic::test
