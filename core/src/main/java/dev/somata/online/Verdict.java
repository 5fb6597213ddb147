package dev.somata.online;

/** What a learner did with a row. Wild rows are learned after all once they keep coming. */
public enum Verdict {
    LEARNED,
    /** Left out, because an input lies far beyond every earlier one. */
    WILD_INPUT,
    /** Left out, because a target lies far beyond every earlier one, and far from its prediction. */
    WILD_TARGET
}
