// The course, in order. The C++ tests prove the problem of each step.

/**
 * @typedef {object} Step
 * @property {string} problem As a line of puzzles.txt, with X to move.
 * @property {string} task
 * @property {string} moral It is shown once the problem is solved.
 */

/** @typedef {{id: string, title: string, steps: Step[]}} Lesson Progress names its id. */

/** @type {Lesson[]} */
export const LESSONS = [
  {
    id: "lines",
    title: "Lines",
    steps: [
      {
        problem:
          "------O---------/XXX-----------O-/----O-----------/---------------- X win 1 013 013",
        task: "The board is a cube, cut into four layers. You are X, and four in a line wins. Complete your row in layer 0.",
        moral:
          "Any row or column of a layer is a line. A cell is named by its layer, row and column: you played 013.",
      },
      {
        problem:
          "----X-----------/-----X-----O--O-/------------O---/-------X-------- X win 1 122 122",
        task: "A layer also has two diagonals. Complete yours in layer 1.",
        moral:
          "So each layer has ten lines: four rows, four columns and two diagonals.",
      },
      {
        problem:
          "-----------O----/--X-O-X-------X-/---------------O/---------------- X win 1 212 212",
        task: "The layers lie one above another, so the same cell in all four makes a line too. Complete yours.",
        moral:
          "That line runs straight down. Look at it in the cube, which you can turn by dragging.",
      },
      {
        problem:
          "-O--------------/X----X----X-----/--O-------------/-----------O---- X win 1 313 313",
        task: "A line can slope like a staircase. Yours moves one column to the right in each layer. Complete it.",
        moral:
          "A sloping line takes the same step from each layer to the next. Tap or point at any cell to see its lines.",
      },
      {
        problem:
          "---X------------/------X----O----/---------X--O---/-------------O-- X win 1 330 330",
        task: "Four lines run from a corner of the cube to the opposite one. Yours moves down a row and left a column in each layer.",
        moral: "Those are all the kinds of line. The cube has 76 lines.",
      },
    ],
  },
  {
    id: "threats",
    title: "Threats and blocks",
    steps: [
      {
        problem:
          "---------O------/----O-----------/----XX----------/---------------- X threat 1 122,123 122",
        task: "Three in a line, with the fourth cell empty, is a threat: it wins on the next move. Make one in layer 1.",
        moral: "O now has to take the fourth cell. That is called a block.",
      },
      {
        problem:
          "--------O-------/--------O--X----/---------------X/--------O-X----- X defend 1 220 220",
        task: "Now O has a threat in layer 2. Block it.",
        moral: "A line that holds both marks can never be completed.",
      },
      {
        problem:
          "----------------/------------X---/-O---O--X----O--/----------X----- X defend 1 221 221",
        task: "Threats that run through the layers are easy to miss. Find O’s, and block it.",
        moral:
          "After each of O’s moves, look along the lines through that cell.",
      },
      {
        problem:
          "-O--------------/-O----------XX-X/-O--------------/---------------- X win 1 312 312",
        task: "You both have a threat, and it is your turn. Find the best move.",
        moral: "There is no need to block when you can win first.",
      },
    ],
  },
  {
    id: "forks",
    title: "Forks",
    steps: [
      {
        problem:
          "-XX----OO-------/X-------------O-/X-O-------------/---------------- X sequence 1 000 000.003.030",
        task: "A fork makes two threats with one move, and O can block only one. Play where your row and column in layer 0 cross, and then win.",
        moral:
          "A fork needs two lines that cross at an empty cell, each with two of your marks and none of O’s.",
      },
      {
        problem:
          "-O------------O-/--O-------------/-X--X--XO----X--/---------------- X sequence 1 121 121.122.221",
        task: "Here one of your lines lies in layer 1, and the other runs straight down. Make the fork, and then win.",
        moral:
          "A single threat is simply blocked, so a careful opponent loses only to a fork.",
      },
    ],
  },
  {
    id: "sequences",
    title: "Forced sequences",
    steps: [
      {
        problem:
          "----XX--------O-/O-----X---------/-----------O----/-------X-----O-- X sequence 1 102,113,121,122 102.103.122.111.132",
        task: "There is no fork yet, but a threat gives you a free move, as O must block. Threaten at 102, then make a fork in layer 1, and win.",
        moral:
          "Threats that lead to a fork are a forced sequence: O never gets a free move.",
      },
      {
        problem:
          "XX-----------O--/--X-O------O----/-------O----O---/------X---X----- X sequence 1 002,032 002.003.032.022.332",
        task: "Find this one yourself. Make a threat in layer 0 that gives you a second mark in column 2. Then fork, and win.",
        moral:
          "Choose threats that add a mark to another of your lines. A sequence can run for ten moves or more.",
      },
    ],
  },
  {
    id: "strong-cells",
    title: "Strong cells",
    steps: [
      {
        problem:
          "----------------/----------------/----------------/---------------- X strong 1 000,003,030,033,111,112,121,122,211,212,221,222,300,303,330,333 000",
        task: "Most cells lie on four lines, but 16 strong cells lie on seven. Tap or point at cells to count their lines, and take a strong one.",
        moral:
          "The strong cells are the corners of layers 0 and 3, and the middle four cells of layers 1 and 2.",
      },
      {
        problem:
          "X--------------O/----------------/----------------/---O--------X--- X strong 1 003,030,111,112,121,122,211,212,221,222,300,333 003",
        task: "More lines mean more forks, so good players take the strong cells first. Take another.",
        moral:
          "Three or four strong cells in one plane are often enough for a forced sequence.",
      },
    ],
  },
  {
    id: "defence",
    title: "How to defend",
    steps: [
      {
        problem:
          "-X---OO---------/----O------X----/--X-O-----------/---------X------ X defend 1 100,103,130 100",
        task: "O has no threat yet, but is ready to make a fork in layer 1. It will be too late then, so stop it now.",
        moral:
          "To stop a fork, take the cell where the two lines cross, or spoil one of them.",
      },
      {
        problem:
          "--------OO----X-/X---------O-----/-------X--------/-X---------O---- X defend 1 211 211",
        task: "O has forced sequences in layer 2, and one move stops them all. It is a strong cell on O’s diagonal.",
        moral:
          "On each turn ask: can I win, must I block, have I a forced sequence, has O? If not, take a strong cell.",
      },
    ],
  },
];
