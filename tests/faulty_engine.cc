// A tiny engine that plays the first empty cell, and misbehaves on request.
//
// usage: faulty_engine [FAULT [FOLDER]]
// With FOLDER, the fault strikes only while FOLDER/struck does not exist, and
// every command heard is added to FOLDER/heard.
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>
#include <string>
#include <thread>

namespace {

void Pause(int milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

constexpr int kLongMs = 600'000;

class Engine {
 public:
  Engine(int argc, char** argv)
      : program_(argv[0]),
        fault_(argc > 1 ? argv[1] : "none"),
        folder_(argc > 2 ? argv[2] : "") {}

  int Run() {
    ActAsNoEngine();
    if (fault_ == "crash-for-good" && Exists("struck")) return 1;
    if (fault_ == "deaf-for-good" && Exists("struck")) Pause(kLongMs);
    if (fault_ == "greets-on-cue") return GreetOnCue();
    if (fault_ == "dead-on-arrival") Traceback();
    for (std::string line; std::getline(std::cin, line);) {
      if (!folder_.empty()) Append("heard") << line << '\n';
      std::istringstream words(line);
      std::string command;
      words >> command;
      if (command == "quit") break;
      if (command == "ugi" || command == "uci") Greet(command);
      if (command == "isready") Say("readyok");
      if (command == "position") SetPosition(words);
      if (command == "go") Go();
      if (command == "uginewgame" && fault_ == "crash-between-games" &&
          Strikes()) {
        return 4;
      }
    }
    return 0;
  }

 private:
  std::string Path(const char* name) const { return folder_ + "/" + name; }
  bool Exists(const char* name) const {
    return std::filesystem::exists(Path(name));
  }
  std::ofstream Append(const char* name) const {
    return std::ofstream(Path(name), std::ios::binary | std::ios::app);
  }

  bool Strikes() const {
    return folder_.empty() || (!Exists("struck") && Append("struck").good());
  }

  void Say(const std::string& line) const {
    const std::string text = line + (fault_ == "cr" ? '\r' : '\n');
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
  }

  // Returns when the child, which adds to FOLDER/heartbeat, has ended.
  int RunChild() const {
    return std::system(('"' + program_ + "\" heartbeat " + folder_).c_str());
  }

  // These speak no protocol. They are for the tests of ChildProcess.
  void ActAsNoEngine() const {
    if (fault_ == "echo") {
      std::string word;
      std::cin >> word;
      std::cerr << "one\r\ntwo\rthree";
      Say(word + "\r\n\nlone\rend");
    } else if (fault_ == "long-lines") {
      Say(std::string(65536, 'x'));
      Say(std::string(65537, 'x'));
    } else if (fault_ == "chatter") {
      while (true) Say("y");
    } else if (fault_ == "deaf") {
      Pause(kLongMs);
    } else if (fault_ == "heartbeat") {
      std::ofstream beats = Append("heartbeat");
      for (int time = 0; time < kLongMs && beats << '.' << std::flush;
           time += 5) {
        Pause(5);
      }
    } else if (fault_ == "orphan") {
      std::thread([this] { RunChild(); }).detach();
      while (!Exists("heartbeat")) Pause(1);
      std::cerr << "one\ntwo\n";
      std::_Exit(3);
    } else if (fault_ != "exit") {
      return;
    }
    std::_Exit(0);
  }

  void Greet(const std::string& command) const {
    if ((command == "uci") != (fault_ == "uci-only")) return;
    if (command == "uci") Say("option name Skill Level type spin");
    if (command == "ugi")
      Say(Exists("renamed") ? "id name Other" : "id name Faulty\r");
    if (fault_ == "like-ours") Say("id author The Qubic authors");
    if (fault_ == "scripted") Say("option name MultiPV type spin max 5");
    if (fault_ == "tunable")
      Say("option name Depth type spin default 3 min 1 max 9");
    if (fault_ == "seeded") Say("option name Seed type spin min 5 max 8");
    Say(command + "ok");
  }

  // Greets once FOLDER/cue exists, makes FOLDER/greeted, and says no more.
  int GreetOnCue() const {
    while (!Exists("cue")) Pause(1);
    Say("ugiok");
    Append("greeted");
    while (std::cin.ignore()) continue;
    return 0;
  }

  static std::string CellName(int layer, int row, int column) {
    return std::to_string(1000 + 100 * layer + 10 * row + column).substr(1);
  }

  void SetPosition(std::istream& words) {
    taken_.clear();
    std::string word;
    if (words >> word && word == "fen" && words >> word) {
      // A group of 16 cells and a slash for each row.
      for (int i = 0; i < 64; ++i) {
        if (word.at(i + i / 16) == '-') continue;
        taken_.insert(CellName(i / 4 % 4, i / 16, i % 4));
      }
    }
    while (words >> word) taken_.insert(word);
  }

  std::string FirstEmptyCell() const {
    for (int i = 0; i < 64; ++i) {
      std::string cell = CellName(i / 16, i / 4 % 4, i % 4);
      if (!taken_.contains(cell)) return cell;
    }
    return "(none)";
  }

  void Move() const {
    Say("info depth 1 score cp 7 pv " + FirstEmptyCell());
    std::string cell = FirstEmptyCell();
    if (fault_ == "spaced") cell.insert(2, " ").insert(1, " ");
    Say("bestmove " + cell);
  }

  static void Traceback() {
    for (int i = 1; i <= 50; ++i) std::cerr << "frame " << i << '\n';
    std::cerr << "\033[2J 1 2 3\rAborted\n";
    std::_Exit(134);
  }

  void Go() const {
    // "stall" hangs on its second move, waiting for a child of its own.
    if (fault_ == "stall" && Exists("struck") && Exists("heartbeat")) {
      RunChild();
    }
    if (fault_ == "scripted") {
      std::ifstream script(Path("script"));
      for (std::string line; std::getline(script, line);) Say(line);
    } else if (!Strikes() || !Misbehave()) {
      Move();
    }
  }

  // False if the usual move is still to follow.
  bool Misbehave() const {
    if (fault_ == "crash" || fault_ == "crash-for-good") {
      std::cerr << "out of cheese\n";
      std::_Exit(3);
    }
    if (fault_ == "traceback") Traceback();
    if (fault_ == "killed") std::raise(SIGTERM);
    if (fault_ == "hang") Pause(kLongMs);
    if (fault_ == "slow") Pause(20);
    while (fault_ == "moves-on-cue" && !Exists("cue")) Pause(1);
    if (fault_ == "twice") Move();
    if (fault_ == "noisy") std::cerr << std::string(1'000'000, '\0');
    while (fault_ == "flood") Say("info string " + std::string(1000, '0'));
    while (fault_ == "endless-line") std::fputs("yyyyyyyyyyyyyyyy", stdout);

    const char* move = nullptr;
    if (fault_ == "taken") move = "000";
    if (fault_ == "off-board") move = "400";
    if (fault_ == "gibberish") move = "\033[2J\377";
    if (fault_ == "no-move") move = "(none)";
    if (move != nullptr) Say(std::string("bestmove ") + move);
    return move != nullptr;
  }

  std::string program_;
  std::string fault_;
  std::string folder_;
  std::set<std::string> taken_;
};

}  // namespace

int main(int argc, char** argv) {
#ifdef _WIN32
  // The tests choose the line endings.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
#endif
  return Engine(argc, argv).Run();
}
