package dev.somata.lab.trial;

import dev.somata.table.Table;
import java.util.List;
import java.util.Map;

/** What one run of an experiment found. */
public interface Outcome {
    List<Score> scores();

    /** The data behind the scores, by a name that suits a file. */
    Map<String, Table> tables();

    default double score(String task, String entrant) {
        return scores().stream()
                .filter(score -> score.task().equals(task) && score.entrant().equals(entrant))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no score of " + entrant + " on " + task))
                .value();
    }
}
