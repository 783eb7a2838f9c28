Feature: The other actions

  Scenario Outline: <card> gives its bonus
    Given a game with <card>
    And seat 1 holds "<card>" over a deck of "9 Copper"
    When seat 1 sends "play <card>"
    Then seat 1's hand is "<drawn> Copper"
    And the turn has <actions> actions, <buys> buys and <coins> coins

    Examples:
      | card       | drawn | actions | buys | coins |
      | Festival   | 0     | 2       | 2    | 2     |
      | Laboratory | 2     | 1       | 1    | 0     |
      | Market     | 1     | 1       | 2    | 1     |
      | Moat       | 2     | 0       | 1    | 0     |
      | Smithy     | 3     | 0       | 1    | 0     |
      | Village    | 1     | 2       | 1    | 0     |
      | Woodcutter | 0     | 0       | 2    | 2     |

  Scenario: Adventurer digs through a reshuffle, which leaves out what it turned up
    Given a game with Adventurer
    And seat 1 holds "Adventurer" over a deck of "Estate, Silver, Duchy" and a discard pile of "Gold"
    When seat 1 sends "play Adventurer"
    Then seat 1's hand is "Silver, Gold"
    And seat 1's discard pile is "Estate, Duchy"

  Scenario: Adventurer stops at the second Treasure
    Given a game with Adventurer
    And seat 1 holds "Adventurer" over a deck of "Copper, Copper, Gold"
    When seat 1 sends "play Adventurer"
    Then seat 1's deck is "Gold"

  Scenario: Adventurer copes with a single Treasure
    Given a game with Adventurer
    And seat 1 holds "Adventurer" over a deck of "Estate, Silver"
    When seat 1 sends "play Adventurer"
    Then seat 1's hand is "Silver"

  Scenario: Artisan gains to hand, then puts any card on the deck
    Given a game with Artisan
    And seat 1 holds "Artisan, Smithy" over a deck of "Copper"
    When seat 1 sends "play Artisan"
    Then seat 1 may send "gain_card Market" but not "gain_card Gold"
    When seat 1 sends "gain_card Market; topdeck_card Smithy"
    Then seat 1's hand is "Market"
    And seat 1's deck is "Smithy, Copper"
    And seat 2's log says "puts 1 card on the deck"

  @card-Cellar
  Scenario: Cellar's discards are in the reshuffle
    Given a game with Cellar
    And seat 1 holds "Cellar, 2 Estate" over a deck of "Gold"
    When seat 1 sends "play Cellar; discard_for_cellar Estate,Estate"
    Then seat 1's hand is "Gold, Estate"

  Scenario: Council Room draws for everyone, and is no attack
    Given a game for 3 players with Council Room, Moat
    And seat 1 holds "Council Room" over a deck of "5 Copper"
    And seat 2 holds "Moat" over a deck of "Gold, Estate"
    And seat 3 holds "" over a deck of "Silver, Estate"
    When seat 1 sends "play Council Room"
    Then seat 1's hand is "4 Copper"
    And seat 2's hand is "Moat, Gold"
    And seat 3's hand is "Silver"
    And the turn has 0 actions, 2 buys and 0 coins

  Scenario: Gardens counts full tens
    Given a game with Gardens
    And seat 1 holds "2 Gardens" over a deck of "27 Copper"
    Then seat 1 has 4 points
    When seat 1 sends "buy Copper"
    Then seat 1 has 6 points

  Scenario: Harbinger brings a discarded card back
    Given a game with Harbinger
    And seat 1 holds "Harbinger" over a deck of "Copper, Estate" and a discard pile of "Gold, 2 Curse"
    When seat 1 sends "play Harbinger"
    Then seat 1 owes step 1 of Harbinger, "topdeck_card", with the options:
      | Put on deck: Gold  | topdeck_card Gold  |
      | Put on deck: Curse | topdeck_card Curse |
      | Put nothing back   | topdeck_card       |
    When seat 1 sends "topdeck_card Gold"
    Then seat 1's deck is "Gold, Estate"
    And seat 1's hand is "Copper"
    And the turn has 1 action, 1 buy and 0 coins

  @card-Library
  Scenario: Library's set-aside cards stay out of the reshuffle
    Given a game with Library
    And seat 1 holds "Library, 4 Copper" over a deck of "Smithy" and a discard pile of "2 Silver"
    When seat 1 sends "play Library"
    And seat 1 sends "library_set_aside Smithy"
    Then nobody owes a choice
    And seat 1's hand is "4 Copper, 2 Silver"
    And seat 1's discard pile is "Smithy"

  Scenario: A second Library in hand survives setting one aside
    Given a game with Library
    And seat 1 holds "2 Library, 5 Copper" over a deck of "Library, Gold"
    When seat 1 sends "play Library"
    And seat 1 sends "library_set_aside Library"
    Then seat 1's hand is "Library, 5 Copper, Gold"
    And seat 1's discard pile is "Library"

  @card-Library
  Scenario: Library draws nothing for a full hand
    Given a game with Library
    And seat 1 holds "Library, 7 Copper" over a deck of "Gold"
    When seat 1 sends "play Library"
    Then seat 1's deck is "Gold"

  Scenario: Merchant pays once a play, on the first Silver
    Given a game with Merchant, Throne Room
    And seat 1 holds "Throne Room, 2 Merchant, 2 Silver" over a deck of "3 Copper"
    When seat 1 sends "play Throne Room; select_action_for_throne Merchant"
    And seat 1 sends "play Merchant"
    And seat 1 sends "play Copper"
    Then the turn has 2 actions, 1 buy and 1 coin
    When seat 1 sends "play Silver"
    Then the turn has 2 actions, 1 buy and 6 coins
    When seat 1 sends "play Silver"
    Then the turn has 2 actions, 1 buy and 8 coins

  Scenario: Merchant's coin counts for a buy that plays the treasures
    Given a game with Merchant
    And seat 1 holds "Merchant, 2 Silver" over a deck of "Copper"
    When seat 1 sends "play Merchant"
    And seat 1 sends "buy Gold"
    Then the turn has 1 action, 0 buys and 0 coins

  Scenario: Mine may gain a cheaper Treasure, to hand
    Given a game with Mine
    And seat 1 holds "Mine, Gold"
    When seat 1 sends "play Mine; select_treasure_to_trash Gold; gain_card Copper"
    Then seat 1's hand is "Copper"

  Scenario Outline: In <edition>, Moneylender must trash a Copper
    Given a <edition> game with Moneylender
    And seat 1 holds "Moneylender, 2 Copper"
    When seat 1 sends "play Moneylender"
    Then nobody owes a choice
    And the trash is "Copper"
    And the turn has 0 actions, 1 buy and 3 coins

    Examples:
      | edition |
      | 1E      |
      | mixed   |

  Scenario: Moneylender pays nothing without a Copper
    Given a game with Moneylender
    And seat 1 holds "Moneylender, Silver"
    When seat 1 sends "play Moneylender"
    Then the turn has 0 actions, 1 buy and 0 coins

  Scenario: In 2E, Moneylender asks
    Given a 2E game with Moneylender
    And seat 1 holds "Moneylender, 2 Copper"
    When seat 1 sends "play Moneylender; trash_cards Copper"
    Then the turn has 0 actions, 1 buy and 3 coins

  Scenario Outline: In 2E, <card> can be declined
    Given a 2E game with <card>
    And seat 1 holds "<card>, Copper, Smithy"
    When seat 1 sends "play <card>; <decline>"
    Then nobody owes a choice
    And seat 1's hand is "Copper, Smithy"
    And the turn has 0 actions, 1 buy and 0 coins

    Examples:
      | card        | decline                  |
      | Mine        | select_treasure_to_trash |
      | Moneylender | trash_cards              |
      | Throne Room | select_action_for_throne |

  Scenario Outline: In <edition>, <card> cannot be declined
    Given a <edition> game with <card>
    And seat 1 holds "<card>, Copper, Smithy"
    When seat 1 tries "play <card>; <decline>"
    Then it is refused as INVALID_CHOICE, saying "exactly 1 card"

    Examples:
      | edition | card        | decline                  |
      | 1E      | Mine        | select_treasure_to_trash |
      | mixed   | Mine        | select_treasure_to_trash |
      | 1E      | Throne Room | select_action_for_throne |
      | mixed   | Throne Room | select_action_for_throne |

  Scenario: Poacher asks nothing while no pile is empty
    Given a game with Poacher
    And seat 1 holds "Poacher" over a deck of "Gold"
    When seat 1 sends "play Poacher"
    Then nobody owes a choice
    And seat 1's hand is "Gold"
    And the turn has 1 action, 1 buy and 1 coin

  Scenario: Poacher counts empty piles
    Given a game with Poacher
    And the Curse pile is down to 0
    And the Village pile is down to 0
    And seat 1 holds "Poacher, 2 Estate" over a deck of "Gold"
    When seat 1 sends "play Poacher"
    Then seat 1 owes step 1 of Poacher, "discard_cards", with the options:
      | Discard: Gold, Estate   | discard_cards Gold,Estate   |
      | Discard: Estate, Estate | discard_cards Estate,Estate |
    When seat 1 sends "2"
    Then seat 1's hand is "Gold"

  Scenario: Sentry trashes one card and discards the other
    Given a game with Sentry
    And seat 1 holds "Sentry" over a deck of "Copper, Curse, Duchy, Gold"
    When seat 1 sends "play Sentry"
    And seat 1 sends "trash_cards Curse; discard_cards Duchy"
    Then the trash is "Curse"
    And seat 1's discard pile is "Duchy"
    And seat 1's deck is "Gold"
    And the turn has 1 action, 1 buy and 0 coins

  Scenario Outline: Sentry puts both back with <top> on top
    Given a game with Sentry
    And seat 1 holds "Sentry" over a deck of "Copper, Silver, Gold, Estate"
    When seat 1 sends "play Sentry"
    And seat 1 sends "trash_cards; discard_cards; topdeck_card <top>"
    Then seat 1's deck is "<top>, <next>, Estate"

    Examples:
      | top    | next   |
      | Gold   | Silver |
      | Silver | Gold   |

  Scenario: Sentry copes with one card to look at
    Given a game with Sentry
    And seat 1 holds "Sentry" over a deck of "Copper, Gold"
    When seat 1 sends "play Sentry"
    And seat 1 sends "trash_cards; discard_cards"
    Then nobody owes a choice
    And seat 1's deck is "Gold"

  Scenario Outline: <card> copes with no other card anywhere
    Given a game with <card>
    And seat 1 holds "<card>"
    When seat 1 sends "play <card>"
    Then nobody owes a choice
    And seat 1's hand is ""
    And seat 1's discard pile is ""

    Examples:
      | card        |
      | Cellar      |
      | Chapel      |
      | Harbinger   |
      | Library     |
      | Mine        |
      | Remodel     |
      | Sentry      |
      | Throne Room |
      | Vassal      |

  @card-ThroneRoom
  Scenario: Throne Room on Feast gains twice and trashes once
    Given a game with Throne Room, Feast
    And seat 1 holds "Throne Room, 2 Feast"
    When seat 1 sends "play Throne Room; select_action_for_throne Feast; gain_card Duchy; gain_card Market"
    Then seat 1's discard pile is "Duchy, Market"
    And the trash is "Feast"
    And seat 1's hand is "Feast"

  @card-ThroneRoom
  Scenario: Throne Room on Throne Room plays two actions twice each
    Given a game with Throne Room
    And seat 1 holds "2 Throne Room, Smithy" over a deck of "Festival, 9 Copper"
    When seat 1 sends "play Throne Room; select_action_for_throne Throne Room; select_action_for_throne Smithy"
    And seat 1 sends "select_action_for_throne Festival"
    Then seat 1's hand is "5 Copper"
    And the turn has 4 actions, 3 buys and 4 coins

  @multi-step
  Scenario: A game saved in the middle of Throne Room on Throne Room on Remodel resumes
    Given a game with Throne Room, Remodel
    And seat 1 holds "2 Throne Room, Remodel, Festival, Estate, Gold"
    When seat 1 sends "play Throne Room; select_action_for_throne Throne Room; select_action_for_throne Remodel; trash_cards Gold"
    And the server restarts
    And seat 1 sends "gain_card Province; trash_cards Estate; gain_card Smithy; select_action_for_throne Festival"
    Then seat 1's discard pile is "Province, Smithy"
    And the turn has 4 actions, 3 buys and 4 coins

  Scenario: Vassal plays the Action that it finds, for free
    Given a game with Vassal
    And seat 1 holds "Vassal" over a deck of "Village, Gold"
    When seat 1 sends "play Vassal"
    And seat 1 sends "vassal_decision yes"
    Then seat 1's play area is "Vassal, Village"
    And seat 1's hand is "Gold"
    And the turn has 2 actions, 1 buy and 2 coins

  Scenario: Vassal may leave the Action discarded
    Given a game with Vassal
    And seat 1 holds "Vassal" over a deck of "Village"
    When seat 1 sends "play Vassal"
    And seat 1 sends "vassal_decision no"
    Then seat 1's discard pile is "Village"

  Scenario: Vassal only discards any other card
    Given a game with Vassal
    And seat 1 holds "Vassal" over a deck of "Gold"
    When seat 1 sends "play Vassal"
    Then nobody owes a choice
    And seat 1's discard pile is "Gold"
