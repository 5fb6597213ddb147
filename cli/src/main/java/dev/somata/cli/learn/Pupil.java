package dev.somata.cli.learn;

import dev.somata.cli.terminal.Result;
import dev.somata.online.BadRowException;
import dev.somata.online.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Something that {@code learn} can teach. {@link #save} may be called from another thread than the rest. */
interface Pupil {
    /** Predicts and then learns a row. One that cannot be used is a {@link BadRowException}, and changes nothing. */
    Verdict take(Lesson lesson, Consumer<List<Object>> prediction);

    /** The names of the cells of a prediction, which are numbers or texts. */
    List<String> predictedColumns();

    /** The rows learned so far, which only ever grow. */
    long rows();

    /** How it has done since it was last asked, in a few words; empty if there is nothing to tell. */
    default String news() {
        return "";
    }

    void save(Path file);

    /** How it has done in all, and what it last saved. */
    Result result();
}
