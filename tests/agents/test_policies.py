"""A function or an estimator over the environments' observation is a bot."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.tree import DecisionTreeClassifier

from cranium.agents import MOVE, STAY, PolicyBot, agent, compare, play, rerun, simulate
from cranium.agents.rl.gym import CraniumEnv
from cranium.engine import BotError, CraniumError

WEIGHTS = np.random.default_rng(0).normal(size=(200, 6))
WEIGHTS[:, STAY] = WEIGHTS[:, MOVE]
WEIGHTS[[1, 3], STAY] += 0.25, -1  # it stays for one light


def linear(batch):
    vectors = batch["observation"]
    return vectors @ WEIGHTS[: vectors.shape[1]]


def lengths(games):
    return np.bincount([game.turns_played for game in games]).tolist()


def episodes(env, count):
    """The games of `linear` in an environment, and what it saw and did there."""
    games, seen, done = [], [], []
    for number in range(count):
        (now, _), over = env.reset(seed=0, options={"game": number}), False
        while not over:
            scores = linear({"observation": now["observation"][None]})[0]
            seen.append(now["observation"])
            done.append(int(np.where(now["action_mask"], scores, -np.inf).argmax()))
            now, _, over, _, _ = env.step(done[-1])
        games.append(env.to_game())
    return games, np.array(seen), np.array(done)


@pytest.mark.parametrize(("scenario", "knows_rates"), [("strangers", False), ("four-teams", True)])
def test_a_policy_sees_in_self_play_and_in_a_replay_what_the_environment_shows(
    scenario, knows_rates, caplog
):
    shown = []
    bot = PolicyBot(lambda batch: shown.append(batch["observation"]) or linear(batch), knows_rates)
    games, seen, _ = episodes(CraniumEnv(scenario, team=1, knows_rates=knows_rates), 40)
    agents = ["greedy", bot, *["greedy"] * (len(games[0].scenario.teams) - 2)]
    assert (seen[:, 1] == 1).any()  # a choice to stay, whose turn has not ended

    assert [play(scenario, agents, number=n).events for n in range(40)] == [g.events for g in games]
    assert np.array_equal(np.concatenate(shown), seen)
    shown.clear()
    assert simulate(scenario, agents, 40, threads=1).lengths.tolist() == lengths(games)
    assert {row.tobytes() for row in np.concatenate(shown)} >= {row.tobytes() for row in seen}
    assert max(map(len, shown)) > 3
    assert not caplog.messages


def test_the_counts_begin_again_with_each_game_of_a_series():
    run = simulate("strangers", [linear, "greedy"], 30, series=3)
    assert run.lengths.tolist() == lengths(map(run.game, range(30)))
    assert run.agents[0] == "linear"


def test_an_action_and_its_scores_are_one_answer_and_luck_picks_among_equals():
    def named(batch):
        return np.where(batch["action_mask"], linear(batch), -np.inf).argmax(axis=1)

    def counts(policy):
        return simulate("strangers", [policy, "greedy"], 500).lengths.tolist()

    assert counts(named) == counts(linear)
    assert counts(lambda batch: 0 * linear(batch)) == counts("random")


def test_estimators_of_each_kind_play_as_their_scores_say(tmp_path):
    _, seen, done = episodes(CraniumEnv("strangers"), 60)
    values = LinearRegression().fit(seen.astype(float), linear({"observation": seen}))
    ridge, logit = RidgeClassifier().fit(seen, done), LogisticRegression().fit(seen, done)
    assert set(done) == {0, 1, 2, 3, MOVE, STAY}
    for model, way in (values, "predict"), (ridge, "decision_function"), (logit, "predict_proba"):
        ours, plain = (
            simulate("strangers", [policy, "greedy"], 200)
            for policy in (model, lambda batch, f=getattr(model, way): f(batch["observation"]))  # noqa: B008
        )
        assert (ours.agents[0], ours.wins) == (type(model).__name__, plain.wins)
    tree = DecisionTreeClassifier(random_state=0).fit(seen[done > 1], done[done > 1])
    first = compare("strangers", tree, linear, games=200, out=tmp_path / "a")
    assert rerun(tmp_path / "a", trust=True).rows() == first.rows()
    assert rerun(tmp_path / "a", out=tmp_path / "b", trust=True).equals_original


def test_a_file_may_hold_a_policy(tmp_path):
    (tmp_path / "p.py").write_text("def last(batch): return batch['action_mask'] * range(6)")
    name = f"{tmp_path}/p.py:last"
    compare("strangers", name, "random", games=100, out=tmp_path / "a")
    assert (agent(name).name, agent(name).learns) == ("last", True)
    assert rerun(tmp_path / "a", out=tmp_path / "b").equals_original


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda batch: np.zeros(len(linear(batch)), int), "it chose 0, but its options were"),
        (lambda batch: linear(batch)[:, 0], r"it chose -?\d\.\d+, but its options were"),
        (lambda batch: linear(batch)[:, :4], r"shape \(\d+, 4\); expected \(\d+,\) for actions"),
        (lambda batch: 2, r"answered with the shape \(\)"),
        (lambda batch: None, "must answer with an array of numbers, not None"),
        (lambda batch: (linear(batch), None), "must answer with an array of numbers"),
        (lambda batch: linear(batch) * np.nan, "score for a legal action is NaN"),
        (lambda batch: batch[0], r"KeyError: 0 \(test_policies.py, line"),
        (LogisticRegression(), "is not fitted yet"),
        (LogisticRegression().fit(np.eye(2), [0, 1]), "has 68 features, but .* expecting 2"),
        (LogisticRegression().fit(np.eye(2, 68), ["cat", "worm"]), "classes must be actions"),
    ],
)
def test_a_wrong_answer_is_named_with_the_game_and_the_turn(policy, cause):
    for games in lambda *given: simulate(*given, 300), play:
        with pytest.raises(BotError, match=rf"bot \w+ failed in game \d+, turn \d+: .*{cause}"):
            games("strangers", policy)


def test_what_is_no_policy_is_refused():
    with pytest.raises(CraniumError, match="a function or a fitted estimator, not 3"):
        PolicyBot(3)
    with pytest.raises(CraniumError, match="a function or a fitted estimator, not <class"):
        agent(LogisticRegression)
