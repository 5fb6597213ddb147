package dev.somata.cli.frame;

import dev.somata.store.Node;

/**
 * What a command found, in the two forms that it can be printed in.
 *
 * @param json for {@code --json}, with snake_case keys
 * @param page for people
 */
public record Result(Node json, Page page) {}
