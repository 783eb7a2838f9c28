Feature: Many agents at once

  @concurrent-agents
  Scenario: Ten agents play three games each
    When 10 agents at once play 3 games of 3 moves against "Negamax"
    Then each of those agents finds its own games alone, with the moves that it saw

  @load-balancing
  Scenario: Fifty games share the opponents
    When 50 agents at once play 1 game of 10 moves against "AlphaZero, LeelaChessZero, Negamax, MCTS, QLearning"
    Then each of those agents finds its own games alone, with the moves that it saw
