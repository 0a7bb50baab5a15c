// The real launchers, in a checkout whose build only copies a script.
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/process.h"

namespace qubic::test {
namespace {

namespace fs = std::filesystem;

class Launcher : public testing::Test {
 protected:
  Launcher() {
    RequirePosix("bash");
    fs::create_directories(dir_.Path("check out/tools/scripts"));
    fs::create_directories(dir_.Path("bin"));
    for (const std::string name : {"qubic", "analyze", "scripts/packages.sh"}) {
      fs::copy(SourcePath("tools/" + name),
               dir_.Path("check out/tools/" + name));
    }
    dir_.Write("check out/CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.22)\n"
               "project(Tiny NONE)\n"
               "add_custom_target(qubic_programs COMMAND cat > ignored\n"
               "  COMMAND cp ${PROJECT_SOURCE_DIR}/tools/program qubic\n"
               "  COMMAND echo built >> builds)\n");
    Script("check out/tools/program", "echo \"$@\"; cat; exit 3");
    // No test may reach the real package manager.
    Script("bin/apt-get", "echo \"apt-get $*\"");
    Script("bin/sudo", "exec \"$@\"");
    Script("bin/dpkg", "");
    // Nor may it matter which libraries the machine has.
    Script("bin/c++", "cat >/dev/null");
  }

  void Script(const std::string& name, const std::string& body) const {
    fs::permissions(dir_.Write(name, "#!/bin/sh\n" + body + "\n"),
                    fs::perms::owner_all);
  }

  std::vector<std::string> Command(const std::string& launcher,
                                   const std::string& setting = "A=1") const {
    return {"env",
            "-u",
            "QUBIC_NO_INSTALL",
            "-u",
            "CXX",
            "PATH=" + dir_.Path("bin") + ":" + std::getenv("PATH"),
            setting,
            dir_.Path(launcher),
            "a b"};
  }

  void HideAbseil() const { Script("bin/c++", "! grep -q absl"); }

  TempDir dir_;
};

TEST_F(Launcher, BuildsOnlyWhenSourcesChangeAndPassesEverythingOn) {
  const RunResult first = RunProgram(Command("check out/tools/analyze"), "in");
  EXPECT_EQ(first.out, "analyze a b\nin");
  EXPECT_EQ(first.exit_status, 3);
  EXPECT_THAT(first.err, testing::HasSubstr("building"));

  fs::create_symlink(dir_.Path("check out/tools/qubic"), dir_.Path("link"));
  const RunResult second = RunProgram(Command("link"));
  EXPECT_EQ(second.out, "a b\n");
  EXPECT_EQ(second.err, "");

  Script("check out/tools/program", "echo changed");
  EXPECT_EQ(RunProgram(Command("link")).out, "changed\n");

  fs::rename(dir_.Path("check out"), dir_.Path("moved"));
  EXPECT_EQ(RunProgram(Command("moved/tools/qubic")).out, "changed\n");
}

TEST_F(Launcher, TwoFirstCallsBuildOnceWithOrWithoutFlock) {
  const std::string hide_flock =
      dir_.Write("as-on-macos",
                 R"(command() { [[ $2 != flock ]] && builtin command "$@"; })");
  for (const std::string& setting :
       {std::string("A=1"), "BASH_ENV=" + hide_flock}) {
    fs::remove_all(dir_.Path("check out/build"));
    Process one(Command("check out/tools/qubic", setting));
    Process other(Command("check out/tools/qubic", setting));
    EXPECT_EQ(one.Finish().out, "a b\n");
    EXPECT_EQ(other.Finish().out, "a b\n");
    EXPECT_EQ(Contents(dir_.Path("check out/build/release/builds")), "built\n");
  }
}

TEST_F(Launcher, NeverRunsAStaleProgramAfterAFailedBuild) {
  RunProgram(Command("check out/tools/qubic"));
  fs::remove(dir_.Path("check out/tools/program"));
  for (int attempt = 0; attempt < 2; ++attempt) {
    const RunResult result = RunProgram(Command("check out/tools/qubic"));
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, testing::HasSubstr("the build failed"));
  }
}

TEST_F(Launcher, SaysInOneSentenceThatTheCompilerIsTooOld) {
  const std::string project = Contents(dir_.Path("check out/CMakeLists.txt"));
  dir_.Write("check out/CMakeLists.txt",
             project + "set(CMAKE_CXX_COMPILER_ID GNU)\n" +
                 "set(CMAKE_CXX_COMPILER g++)\n" +
                 "set(CMAKE_CXX_COMPILER_VERSION $ENV{A})\n" +
                 Contents(SourcePath("cmake/compiler.cmake")));
  const RunResult old = RunProgram(Command("check out/tools/qubic", "A=10.5"));
  EXPECT_EQ(old.exit_status, 1);
  EXPECT_THAT(
      Lines(old.err),
      testing::ElementsAre(
          testing::HasSubstr("building"),
          "qubic: error: Qubic needs g++ 11 or clang 14 or later, but g++ is "
          "version 10.5: set CXX to a newer compiler."));
  EXPECT_EQ(RunProgram(Command("check out/tools/qubic", "A=11.1")).out,
            "a b\n");
}

TEST_F(Launcher, AnnouncesAndInstallsJustWhatIsMissing) {
  HideAbseil();
  const RunResult result = RunProgram(Command("check out/tools/qubic"));
  EXPECT_EQ(result.out, "a b\n");
  EXPECT_THAT(result.err,
              test::MatchesRegex("qubic: installing [^\n]*: libabsl-dev\n"
                                 ".* install [-a-z ]* libabsl-dev\n.*"));
}

TEST_F(Launcher, OnlyNamesWhatIsMissingWhenToldNotToInstall) {
  HideAbseil();
  const RunResult result =
      RunProgram(Command("check out/tools/qubic", "QUBIC_NO_INSTALL=1"));
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(
      Lines(result.err),
      testing::ElementsAre(testing::HasSubstr("packages: libabsl-dev (")));
}

}  // namespace
}  // namespace qubic::test
