// The command-line options that `match` and `grade` share.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/arguments.h"
#include "tools/cli/commands/match/settings.h"

namespace qubic::match {

// Adds an option that is given in seconds.
void DeclareSeconds(CLI::App& app, const std::string& name, int& milliseconds,
                    const std::string& help);

void DeclareStartTimeout(CLI::App& app, EngineSettings& engine);

// Adds --option, --depth, --nodes and --movetime, each with `suffix`. A limit
// that is not given stays 0.
void DeclareEngine(CLI::App& app, EngineSettings& engine, int usual_movetime_ms,
                   const std::string& suffix = "");

// Adds --tc, likewise.
void DeclareClock(CLI::App& app, EngineSettings& engine,
                  const std::string& suffix = "");

// Empty if any part is not a number.
std::vector<double> Numbers(const std::string& text, char separator);

}  // namespace qubic::match
