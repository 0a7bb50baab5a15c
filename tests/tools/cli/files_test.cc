// Writing files safely.
#include "tools/cli/files.h"

#include <unistd.h>

#include <filesystem>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"

namespace qubic::test {
namespace {

TEST(AtomicWrite, ReplacesThroughALinkAndLeavesNothingElse) {
  const TempDir dir;
  const std::string path = dir.Write("file", "old");
  std::filesystem::create_symlink(path, dir.Path("link"));
  EXPECT_TRUE(cli::WriteFileAtomically(dir.Path("link"), "new").ok());
  EXPECT_EQ(Contents(path), "new");
  EXPECT_FALSE(cli::WriteFileAtomically(dir.Path("no/file"), "new").ok());
  EXPECT_FALSE(cli::WriteFileAtomically(dir.path(), "new").ok());
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}),
            2);
}

}  // namespace
}  // namespace qubic::test
