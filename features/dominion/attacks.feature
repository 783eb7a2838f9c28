Feature: Attacks and the Moat

  Scenario: Militia hits each opponent in turn order, and spares a small hand
    Given a game for 4 players with Militia
    And seat 1 sends "end_turn"
    And seat 2 holds "Militia"
    And seat 3 holds "3 Copper, 2 Estate"
    And seat 4 holds "3 Copper"
    And seat 1 holds "3 Copper, Curse"
    When seat 2 sends "play Militia"
    And seat 1 tries "discard_cards Curse"
    Then it is refused as NOT_YOUR_TURN, saying "waiting for seat 3"
    When seat 3 sends "discard_cards Estate,Estate"
    And seat 1 sends "discard_cards Curse"
    Then nobody owes a choice
    And seat 3's hand is "3 Copper"
    And the turn has 0 actions, 1 buy and 2 coins

  Scenario: Moat spares only its owner
    Given a game for 3 players with Witch, Moat
    And seat 1 holds "Witch" over a deck of "3 Copper"
    And seat 2 holds "Moat"
    And seat 3 holds "Copper"
    When seat 1 sends "play Witch"
    And seat 2 sends "reveal_reaction Moat"
    And seat 3 sends "reveal_reaction"
    Then seat 2's discard pile is ""
    And seat 2's hand is "Moat"
    And seat 3's discard pile is "Curse"
    And seat 1's hand is "2 Copper"

  Scenario: Moat is optional, and holds for one attack
    Given a game with Witch, Moat, Throne Room
    And seat 1 holds "Throne Room, Witch"
    And seat 2 holds "Moat"
    When seat 1 sends "play Throne Room; select_action_for_throne Witch"
    And seat 2 sends "reveal_reaction Moat"
    And seat 2 sends "reveal_reaction"
    Then seat 2's discard pile is "Curse"

  Scenario: The last Curses go in turn order
    Given a game for 4 players with Witch
    And the Curse pile is down to 2
    And seat 1 sends "end_turn"
    And seat 2 holds "Witch"
    And seat 1 holds "Copper"
    When seat 2 sends "play Witch"
    Then seat 3's discard pile is "Curse"
    And seat 4's discard pile is "Curse"
    And seat 1's discard pile is ""

  @card-Bureaucrat
  Scenario: A Bureaucrat victim without a Victory card reveals the hand, and later victims are still hit
    Given a game for 3 players with Bureaucrat
    And seat 1 holds "Bureaucrat"
    And seat 2 holds "2 Gold, Curse"
    And seat 3 holds "Gardens, Copper"
    When seat 1 sends "play Bureaucrat"
    Then seat 1's log says "seat 2 reveals a hand of 2 Gold, Curse"
    When seat 3 sends "reveal_and_topdeck Gardens"
    Then seat 3's deck is "Gardens"

  Scenario: Thief's attacker chooses, and keeps any of the loot
    Given a game for 3 players with Thief
    And seat 1 holds "Thief"
    And seat 2 holds "" over a deck of "Silver, Gold"
    And seat 3 holds "" over a deck of "Copper, Estate"
    When seat 1 sends "play Thief"
    Then seat 1 owes step 1 of Thief, "select_treasure_to_trash", with the options:
      | Trash: seat 2's Gold   | select_treasure_to_trash Gold   |
      | Trash: seat 2's Silver | select_treasure_to_trash Silver |
    When seat 1 sends "select_treasure_to_trash Gold"
    And seat 1 sends "gain_trashed_cards Gold"
    Then seat 1's discard pile is "Gold"
    And seat 2's discard pile is "Silver"
    And seat 3's discard pile is "Estate"
    And the trash is "Copper"

  Scenario: Bandit's victim chooses, and Coppers are safe
    Given a game for 3 players with Bandit
    And seat 1 holds "Bandit"
    And seat 2 holds "" over a deck of "Silver, Gold"
    And seat 3 holds "" over a deck of "Copper, Copper"
    When seat 1 sends "play Bandit"
    Then seat 2 owes step 1 of Bandit, "select_treasure_to_trash", with the options:
      | Trash: Gold   | select_treasure_to_trash Gold   |
      | Trash: Silver | select_treasure_to_trash Silver |
    When seat 2 sends "select_treasure_to_trash Silver"
    Then the trash is "Silver"
    And seat 1's discard pile is "Gold"
    And seat 2's discard pile is "Gold"
    And seat 3's discard pile is "2 Copper"

  @card-Spy
  Scenario: A shielded seat is not spied on
    Given a game with Spy, Moat
    And seat 1 holds "Spy" over a deck of "Copper, Estate"
    And seat 2 holds "Moat" over a deck of "Gold"
    When seat 1 sends "play Spy"
    And seat 2 sends "reveal_reaction Moat"
    And seat 1 sends "spy_decision yes"
    Then nobody owes a choice
    And seat 1's discard pile is "Estate"
    And seat 2's deck is "Gold"

  Scenario: Bots answer an attack within the attacker's call
    Given a game against big_money with Militia, Moat
    And seat 1 holds "Militia"
    And seat 2 holds "3 Silver, 2 Estate"
    When seat 1 sends "play Militia"
    Then seat 1's log says "seat 2 discards 2 cards"
    And seat 1 may send "end_turn" but not "discard_cards Estate,Estate"

  Scenario: Against bots alone, a victim without a Moat is not asked
    Given a game against witch with Moat
    And seat 1 holds "" over a deck of "5 Copper"
    And seat 2 holds "Witch" over a deck of "9 Estate"
    When seat 1 sends "end_turn"
    Then nobody owes a choice
    And seat 1's discard pile is "Curse"
