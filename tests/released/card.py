"""A strategy card. In each section, the first rule that fits is followed."""

from cranium.agents.card import Rule, StrategyCard

RULES = [
    Rule('wild', 'creative_cat'),
    Rule('rally', 'word_worm'),
    Rule('stay', 'stay', lights=(None, 1)),
    Rule('stay', 'move'),
    Rule('finale', 'word_worm', 'creative_cat', 'star_performer', 'data_head'),
]
Card = StrategyCard(RULES, version=1)
