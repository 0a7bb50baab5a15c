// The share of the processor that Linux's control groups allow this process,
// which is how a container or a service is held to a number of cores.
#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"

namespace qubic::os {

// In cores. No limit is "max" in version 2 of the groups, and -1 in version 1.
inline double QuotaOfGroup(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  std::ifstream(group / "cpu.max") >> quota >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? quota / period : INFINITY;
}

inline bool NamesCpu(const std::string& controllers) {
  return ("," + controllers + ",").find(",cpu,") != std::string::npos;
}

// `cores`, or fewer if the process's group or one above it has a quota, which
// is rounded up. `root` stands before every path.
inline int WithinCpuQuota(int cores, const std::string& root = "") {
  std::filesystem::path group_v1;
  std::filesystem::path group_v2;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // ID:CONTROLLERS:GROUP
    const std::vector<std::string> fields =
        absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() < 3) continue;
    if (fields[1].empty()) group_v2 = fields[2];
    if (NamesCpu(fields[1])) group_v1 = fields[2];
  }
  double quota = cores;
  std::ifstream mounts(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    // ID PARENT DEVICE TOP_GROUP FOLDER ... - TYPE SOURCE OPTIONS
    const std::vector<std::string> fields = absl::StrSplit(line, ' ');
    if (fields.size() < 8) continue;
    const bool v2 = fields[fields.size() - 3] == "cgroup2";
    if (!v2 && !NamesCpu(fields.back())) continue;
    // A container sees only the groups from its own downwards.
    std::filesystem::path folder = root + fields[4];
    quota = std::min(quota, QuotaOfGroup(folder));
    for (const auto& name :
         (v2 ? group_v2 : group_v1).lexically_relative(fields[3])) {
      quota = std::min(quota, QuotaOfGroup(folder /= name));
    }
  }
  return static_cast<int>(std::ceil(quota));
}

}  // namespace qubic::os
