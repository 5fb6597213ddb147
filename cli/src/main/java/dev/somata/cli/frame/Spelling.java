package dev.somata.cli.frame;

import dev.somata.check.Names;
import dev.somata.store.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** How values are typed: constants as in model files, and in quotes a name that holds a comma. */
final class Spelling {
    private Spelling() {}

    static void teach(CommandLine command) {
        command.registerConverter(String.class, Spelling::unquoted);
        for (ArgSpec arg : command.getCommandSpec().args()) {
            for (Class<?> type : arg.auxiliaryTypes()) {
                if (type.isEnum()) {
                    teachConstants(command, type);
                }
            }
        }
        command.getSubcommands().values().forEach(Spelling::teach);
    }

    /** Left to itself, completion would offer the constants' Java names. */
    static void suggest(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        for (OptionSpec option : List.copyOf(spec.options())) {
            Class<?> type = option.auxiliaryTypes()[0];
            if (type.isEnum()) {
                spec.remove(option);
                spec.addOption(option.toBuilder()
                        .completionCandidates(constants(type).keySet())
                        .build());
            }
        }
        command.getSubcommands().values().forEach(Spelling::suggest);
    }

    private static String unquoted(String text) {
        return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1)
                : text;
    }

    private static <T> void teachConstants(CommandLine command, Class<T> type) {
        command.registerConverter(type, word -> {
            Map<String, T> constants = constants(type);
            T constant = constants.get(Names.key(word));
            if (constant == null) {
                throw new TypeConversionException(
                        "'" + word + "' is not one of " + String.join(", ", constants.keySet()));
            }
            return constant;
        });
    }

    private static <T> Map<String, T> constants(Class<T> type) {
        Map<String, T> constants = new LinkedHashMap<>();
        for (T constant : type.getEnumConstants()) {
            constants.put(Node.word((Enum<?>) constant), constant);
        }
        return constants;
    }
}
