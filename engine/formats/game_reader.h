// Plays the lines of a game file, and words the warnings.
#ifndef QUBIC_ENGINE_FORMATS_GAME_READER_H_
#define QUBIC_ENGINE_FORMATS_GAME_READER_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "engine/formats/annotations.h"
#include "engine/formats/game_tree.h"
#include "engine/formats/move_list.h"
#include "engine/formats/page_link.h"
#include "engine/game_file.h"
#include "engine/line_decoder.h"

namespace qubic {

// What braces and parentheses around moves are.
enum class Brackets {
  kCommentsAndSideLines,
  kEnclosedCells,  // The same, but "(303)" is a move.
  kComments,       // Parentheses only group moves, as in "(000, 111)".
  kPunctuation,    // So do braces.
};

// Takes the non-blank lines of a file, in bounded memory.
class GameReader {
 public:
  // With `follow_link`, the game is that of the first link to the page.
  GameReader(std::string source, NearMisses near_misses, Numbering numbering,
             Brackets brackets, bool follow_link)
      : source_(std::move(source)),
        near_misses_(near_misses),
        numbering_(follow_link ? Numbering::kFromZero : numbering),
        has_side_lines_(brackets == Brackets::kCommentsAndSideLines ||
                        brackets == Brackets::kEnclosedCells),
        cells_are_enclosed_(brackets == Brackets::kEnclosedCells),
        follow_link_(follow_link),
        annotations_(brackets != Brackets::kPunctuation) {}

  void Add(const TextLine& line);
  // Whether a move, legal or not, is clearly outside comments and side lines.
  bool has_main_line() const { return has_main_line_; }
  // Whether a move is outside all brackets.
  bool has_bare_move() const { return has_bare_move_; }
  bool begins_in_side_line() const { return begins_in_side_line_; }
  std::optional<Place> open_side_line() const {
    return tree_.depth() > 0 ? std::optional(opened_) : std::nullopt;
  }
  bool started() const { return started_; }
  void AddWarning(Warning warning) {
    file_.warnings.push_back(std::move(warning));
  }
  absl::StatusOr<GameFile> Finish(bool may_be_empty);

 private:
  struct ClaimedResult {
    Outcome outcome;
    std::string text;
    Place place;
  };

  Place PlaceOf(const TextLine& line, std::string_view part) const;
  // Warnings past the cap cost nothing: `cause` is then not called.
  template <typename Cause>
  void Warn(const TextLine& line, std::string_view part, Cause cause);
  void AddTag(const TextLine& line, const Tag& tag);
  void AddBlanked(const TextLine& line);
  void AddStart(const TextLine& line, std::string_view text,
                std::string_view notation);
  void Start(std::string_view notation, const Place& place);
  void AddLink(const TextLine& line, const PageLink& link);
  void AddMoves(const TextLine& line, std::string_view text);
  void RefuseLine(const TextLine& line, std::string_view text,
                  std::string_view fault);
  void AddSign(const TextLine& line, const Sign& sign);
  void CheckNumber(const TextLine& line, const Sign& sign);
  void CheckPlaceOfMove(const TextLine& line, const WrittenMove& move);
  void Play(const TextLine& line, std::string_view part,
            const WrittenMove& move);
  void Refuse(const TextLine& line, std::string_view part,
              const absl::Status& refusal, const char* hint = "");
  absl::Status CheckWholeFile() const;
  void CheckResult(const std::optional<ClaimedResult>& result);

  std::string source_;
  NearMisses near_misses_;
  Numbering numbering_;
  bool has_side_lines_;
  bool cells_are_enclosed_;
  bool follow_link_;
  AnnotationFilter annotations_;
  GameTree tree_;
  GameFile file_;
  absl::Status error_;
  bool started_ = false;
  std::optional<Place> bare_start_;  // A `start` whose position may come next.
  bool has_main_line_ = false;
  bool has_bare_move_ = false;
  bool begins_in_side_line_ = false;
  std::string_view opened_on_line_;  // The outermost '(', if on this line.
  Place opened_;
  int last_number_ = -1;  // Twice its value, plus 1 if it is resumed.
  std::optional<ClaimedResult> tagged_result_;
  std::optional<ClaimedResult> closing_result_;
  bool in_second_game_ = false;
  std::optional<Warning> first_refusal_;
  bool refused_digits_ = false;
  std::optional<Place> first_four_;
  bool has_zero_ = false;
  CellNumberDetector cell_numbers_;
  std::optional<Place> first_integer_;
};

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_GAME_READER_H_
