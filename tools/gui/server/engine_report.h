// A request to the engine, and what its `info` lines add up to.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/game.h"
#include "protocol/client_reply.h"
#include "search/search_options.h"
#include "search/value.h"

namespace qubic::gui {

struct EngineTraits {
  std::string name;
  bool has_levels = false;
};

struct ThinkRequest {
  Game game;
  bool play = false;  // As against analysing.
  bool solve = false;
  bool distance = false;  // With `solve`.
  bool every_move = false;
  std::chrono::milliseconds time{};
  int level = kMaxSkillLevel;

  // The engine's options for it, as names and values. `vary` adds a new seed.
  std::vector<std::pair<std::string, std::string>> Options(bool book,
                                                           bool vary) const;
};

// For the mover.
struct Judgement {
  std::optional<Value> proven;
  int estimate = 0;
  std::optional<int> within;  // The mover's moves to a proven win or loss.
  int at_least = 0;           // The same, from below.
};

struct EngineReport {
  std::optional<Judgement> position;
  std::map<Cell, Judgement> moves;
  Cell best = kNoCell;
  // Whether a `mate` that is not marked as a bound is exact: only under `go
  // solve distance`, and from an engine that knows that command.
  bool exact_mates = false;

  // Takes in an `info` line whose lengths count moves. With `every_move`, each
  // line is about one move; without, about the position.
  void Add(const InfoReply& info, const Position& asked, bool every_move);
};

}  // namespace qubic::gui
