import {Board as BingoBunch} from "cranium/shelf/games/bingo_bunch"
import {Board as ConnectORound} from "cranium/shelf/games/connect_o_round"
import {Board as CraniumDice} from "cranium/shelf/games/cranium_dice"
import {Board as CrystalClans} from "cranium/shelf/games/crystal_clans"
import {Board as MatchingMadness} from "cranium/shelf/games/matching_madness"
import {Board as SuperJacks} from "cranium/shelf/games/super_jacks"
import {Board as TicTacToe} from "cranium/shelf/games/tic_tac_toe"
import {Board as TuneTwister} from "cranium/shelf/games/tune_twister"
import {Board as WackyWords} from "cranium/shelf/games/wacky_words"

export const BOARDS = {
  "bingo-bunch": BingoBunch,
  "connect-o-round": ConnectORound,
  "cranium-dice": CraniumDice,
  "crystal-clans": CrystalClans,
  "matching-madness": MatchingMadness,
  "super-jacks": SuperJacks,
  "tic-tac-toe": TicTacToe,
  "tune-twister": TuneTwister,
  "wacky-words": WackyWords,
}
