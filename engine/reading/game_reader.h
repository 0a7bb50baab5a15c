// Plays the lines of a game file, and words the warnings.
#ifndef QUBIC_ENGINE_READING_GAME_READER_H_
#define QUBIC_ENGINE_READING_GAME_READER_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "engine/game_file.h"
#include "engine/reading/move_list.h"
#include "engine/reading/page_link.h"
#include "engine/text.h"

namespace qubic {

// Takes the non-blank lines of a file, in bounded memory.
class GameReader {
 public:
  // With `follow_link`, the game is that of the first link to the page.
  GameReader(std::string source, NearMisses near_misses, Numbering numbering,
             bool follow_link)
      : source_(std::move(source)),
        near_misses_(near_misses),
        numbering_(follow_link ? Numbering::kFromZero : numbering),
        follow_link_(follow_link) {}

  void Add(const TextLine& line);
  absl::StatusOr<GameFile> Finish();

 private:
  Place PlaceOf(const TextLine& line, std::string_view part) const;
  // Warnings past the cap cost nothing: `cause` is then not called.
  template <typename Cause>
  void Warn(const TextLine& line, std::string_view part, Cause cause);
  void Start(std::string_view notation, const Place& place);
  void AddLink(const TextLine& line, const PageLink& link);
  void AddMoves(const TextLine& line, std::string_view text);
  void Play(const TextLine& line, std::string_view part,
            const WrittenMove& move);
  void Refuse(const TextLine& line, std::string_view part,
              const absl::Status& refusal, const char* hint = "");

  std::string source_;
  NearMisses near_misses_;
  Numbering numbering_;
  bool follow_link_;
  GameFile file_;
  absl::Status error_;
  bool started_ = false;
  std::optional<Place> bare_start_;  // A `start` whose position may come next.
  std::optional<Warning> first_refusal_;
  bool refused_digits_ = false;
  std::optional<Place> first_four_;
  bool has_zero_ = false;
};

}  // namespace qubic

#endif  // QUBIC_ENGINE_READING_GAME_READER_H_
