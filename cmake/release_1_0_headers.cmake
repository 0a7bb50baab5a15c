# Release 1.0 installed every header of search/. Those that have moved are
# written again under their old paths, with their old names, for programs that
# use them. The project's own code does not: see tests/check_layout.
set(old_headers ${PROJECT_BINARY_DIR}/release_1_0)
target_include_directories(qubic_search INTERFACE $<BUILD_INTERFACE:${old_headers}>)

# qubic_forward(OLD HEADER... [CODE TEXT]): search/OLD.h includes each
# search/HEADER.h, which may be an old path too.
function(qubic_forward old)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" CODE "")
  set(text "// A path from release 1.0.\n#pragma once\n")
  foreach(header IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(SET path NORMALIZE search/${header}.h)
    string(APPEND text "#include \"${path}\"\n")
  endforeach()
  if(arg_CODE)
    string(APPEND text "namespace qubic {\n${arg_CODE}\n}\n")
  endif()
  file(CONFIGURE OUTPUT ${old_headers}/search/${old}.h CONTENT "${text}" @ONLY)
endfunction()

foreach(moved IN ITEMS
        alpha_beta/alpha_beta alpha_beta/patterns alpha_beta/root_moves
        alpha_beta/score_table alpha_beta/tree_score alpha_beta/tree_search
        alpha_beta/weights guide/guide_weights lookahead/lookahead
        play/progress_feed play/root_solver play/search_control play/skill
        play/time_plan proofs/planned_strategy solve/proof_round
        solve/proof_state solve/proof_table support/helper_threads
        support/mapped_memory training/book_builder training/quiet_games
        training/win_graph ../engine/random_choice)
  cmake_path(GET moved FILENAME name)
  qubic_forward(${name} ${moved})
endforeach()

qubic_forward(job_tree proofs/job_tree solver proof_state)
qubic_forward(guide_trainer training/guide_trainer guide_lessons)
qubic_forward(search_run play/search_run CODE "using SearchMeans = SearchContext;")
qubic_forward(guide_lessons training/samples inquiry CODE [[
using Lesson = TrainingSample;
inline constexpr auto& CollectLessons = CollectSamples;]])
qubic_forward(inquiry solve/dfpn CODE [[
// Its budgets bound nodes(), where those of Dfpn count further nodes.
class Inquiry : public Dfpn {
 public:
  using Dfpn::Dfpn;
  ProofState Ask(const Question& question, const Budget& budget = {},
                 Costs limits = {kNever, kNever}) {
    return Search(question, budget.Less(nodes()), limits);
  }
  bool Exhausted(const Budget& budget) const {
    return budget.Less(nodes()).Exhausted();
  }
};]])
