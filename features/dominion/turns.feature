@base-game
Feature: Setup, turns and the end of the game

  Scenario Outline: The supply for <players> players
    Given a game for <players> players with Gardens
    Then the Province pile holds <victory>
    And the Duchy pile holds <victory>
    And the Estate pile holds <victory>
    And the Gardens pile holds <victory>
    And the Curse pile holds <curses>
    And the Copper pile holds <coppers>
    And the Smithy pile holds 10
    And seat 1 owns "7 Copper, 3 Estate"

    Examples:
      | players | victory | curses | coppers |
      | 1       | 8       | 0      | 53      |
      | 2       | 8       | 10     | 46      |
      | 3       | 12      | 20     | 39      |
      | 4       | 12      | 30     | 32      |

  Scenario: A plain money turn is one call
    Given a game against big_money with Smithy
    And seat 1 holds "3 Copper, 2 Estate" over a deck of "5 Gold"
    And seat 2 holds "2 Gold" over a deck of "5 Estate"
    When seat 1 sends "BUY silver; End_Turn"
    Then the log is:
      | You play 3 Copper; buy Silver; draw 5 Gold.            |
      | Turn 1: seat 2 plays 2 Gold; buys Gold; draws 5 cards. |
      | Your turn 2 begins.                                    |

  Scenario: A turn taken a step at a time
    Given a game with Smithy
    And seat 1 holds "2 Copper, Silver, Smithy"
    When seat 1 sends "end"
    Then seat 1 may send "play_treasure Silver" but not "play_action Smithy"
    When seat 1 sends "play_treasure Silver"
    Then seat 1 may send "buy Estate" but not "buy Silver"
    When seat 1 sends "play_treasure all"
    And seat 1 sends "buy Smithy"
    And seat 1 sends "end"
    Then seat 2 may send "end_turn" but not "buy Province"

  Scenario: A chain stops at a draw, and the rest comes back unexamined
    Given a game with Smithy
    And seat 1 holds "Smithy" over a deck of "3 Estate"
    When seat 1 sends "play Smithy; buy Province; nonsense", of which "buy Province; nonsense" is skipped
    Then seat 1's hand is "3 Estate"

  Scenario: An illegal move before that point refuses the whole chain
    Given a game with Festival
    And seat 1 holds "Festival, Copper"
    When seat 1 tries "play Festival; buy Gold; end_turn"
    Then it is refused as ILLEGAL_MOVE, saying "Gold costs 6 and you have 3 coins"
    And seat 1's hand is "Festival, Copper"

  @many-options
  Scenario: Options are paged past 50, and any legal command works
    Given a game with Cellar
    And seat 1 holds "Cellar, Copper, Silver, Gold, Estate, Duchy, Curse" over a deck of "Province"
    When seat 1 sends "play Cellar"
    Then page 1 of seat 1's 64 options runs from 1 to 50
    And page 2 of seat 1's 64 options runs from 51 to 64
    When seat 1 calls game_observe with {"page": 3}
    Then it is refused as PAGE_NOT_FOUND, saying "2 pages"
    When seat 1 sends "discard_for_cellar Curse"
    Then seat 1's discard pile is "Curse"

  Scenario: The game ends with the turn that takes the last Province
    Given a game with Smithy
    And the Province pile is down to 1
    And seat 1 holds "3 Gold"
    When seat 1 sends "buy Province"
    Then the game goes on
    When seat 1 sends "end_turn"
    Then the game is over by "provinces", with scores "6, 3" and winners "1"
    When seat 2 tries "end_turn"
    Then it is refused as GAME_OVER, saying "over"

  Scenario: Three empty piles end the game, and two do not
    Given a game with Smithy
    And the Village pile is down to 0
    And the Smithy pile is down to 0
    And the Curse pile is down to 1
    When seat 1 sends "end_turn"
    Then the game goes on
    When seat 2 sends "buy Curse; end_turn"
    Then the game is over by "three_piles", with scores "3, 2" and winners "1"

  Scenario: Among equal scores, fewer turns win
    Given a game with Smithy
    And the Province pile is down to 1
    And seat 1 holds "3 Gold, 3 Estate"
    And seat 2 holds "3 Duchy"
    When seat 1 sends "buy Province; end_turn"
    Then the game is over by "provinces", with scores "9, 9" and winners "2"

  Scenario: Equal scores in equal turns share the win
    Given a game with Smithy
    And the Province pile is down to 1
    And seat 1 holds "Province"
    And seat 2 holds "3 Gold"
    When seat 1 sends "end_turn"
    And seat 2 sends "buy Province; end_turn"
    Then the game is over by "provinces", with scores "6, 6" and winners "1, 2"
