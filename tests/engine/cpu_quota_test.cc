#ifdef __linux__
#include "system/cpu_quota.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>

#include "tests/support/paths.h"

namespace qubic {
namespace {

constexpr char kMountsV2[] =
    "24 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
    "35 24 0:30 / /cg rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n";

// On a machine of 16 cores that has these files.
int CoresGiven(const std::string& groups, const std::string& mounts,
               std::map<std::string, std::string> files) {
  const test::TempDir root;
  files["proc/self/cgroup"] = groups;
  files["proc/self/mountinfo"] = mounts;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(
        std::filesystem::path(root.Path(name)).parent_path());
    root.Write(name, text);
  }
  return os::WithinCpuQuota(16, root.path());
}

TEST(CpuQuota, IsRoundedUpAndNeverAddsCores) {
  for (const auto& [text, cores] :
       std::map<std::string, int>{{"200000 100000\n", 2},
                                  {"150000 100000\n", 2},
                                  {"1000 100000\n", 1},
                                  {"150000 50000\n", 3},
                                  {"6400000 100000\n", 16},
                                  {"max 100000\n", 16},
                                  {"100000 0\n", 16},
                                  {"", 16}}) {
    EXPECT_EQ(CoresGiven("0::/\n", kMountsV2, {{"cg/cpu.max", text}}), cores)
        << text;
  }
}

TEST(CpuQuota, IsTheLeastOfTheGroupAndThoseAboveIt) {
  for (const std::string group : {"a", "a/b:c d", "a/b:c d/e"}) {
    std::map<std::string, std::string> files = {
        {"cg/a/cpu.max", "800000 100000\n"},
        {"cg/a/b:c d/e/cpu.max", "max 100000\n"},
        {"cg/a/sibling/cpu.max", "100000 100000\n"}};
    files["cg/" + group + "/cpu.max"] = "300000 100000\n";
    EXPECT_EQ(CoresGiven("0::/a/b:c d/e\n", kMountsV2, files), 3) << group;
  }
}

TEST(CpuQuota, FollowsTheCpuControllerOfVersionOne) {
  const auto with_quota = [](const std::string& quota) {
    return CoresGiven(
        "3:cpuset:/other\n2:cpu,cpuacct:/job/step\n0::/other\n",
        "5 4 0:3 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
        "6 4 0:4 / /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
        "7 4 0:5 / /cg/unified rw - cgroup2 cgroup2 rw\n",
        {{"cg/cpu,cpuacct/job/cpu.cfs_quota_us", quota},
         {"cg/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n"},
         {"cg/cpu,cpuacct/other/cpu.cfs_quota_us", "100000\n"},
         {"cg/cpu,cpuacct/other/cpu.cfs_period_us", "100000\n"}});
  };
  EXPECT_EQ(with_quota("400000\n"), 4);
  EXPECT_EQ(with_quota("-1\n"), 16);
}

TEST(CpuQuota, IsFoundInAContainerThatKnowsItsGroupByTheHostsName) {
  const auto in_group = [](const std::string& group) {
    return CoresGiven("4:cpu:" + group + "\n",
                      "6 4 0:4 /docker/f00 /cg ro - cgroup cgroup rw,cpu\n",
                      {{"cg/cpu.cfs_quota_us", "500000\n"},
                       {"cg/cpu.cfs_period_us", "100000\n"},
                       {"cg/inner/cpu.cfs_quota_us", "200000\n"},
                       {"cg/inner/cpu.cfs_period_us", "100000\n"}});
  };
  EXPECT_EQ(in_group("/docker/f00"), 5);
  EXPECT_EQ(in_group("/docker/f00/inner"), 2);
}

TEST(CpuQuota, IsNoneWhereTheFilesSayNothing) {
  EXPECT_EQ(os::WithinCpuQuota(16, test::TempDir().path()), 16);
  EXPECT_EQ(CoresGiven("\nnonsense\n", "\n1 2 3\n", {}), 16);
}

}  // namespace
}  // namespace qubic
#endif
