package dev.somata.run;

/** Hears how a long call is going. Calls come one at a time, from the thread that made the long call. */
@FunctionalInterface
public interface Progress {
    /** Hears nothing. Not a lambda, which would take longer to link at every start. */
    @SuppressWarnings("ClassInitializationDeadlock") // Silence cannot be reached before this field.
    Progress SILENT = new Progress() {
        @Override
        public void advanced(String stage, long done, long total) {}
    };

    /** {@code done} of {@code total} steps of {@code stage} are finished. A stage starts with {@code done == 0}. */
    void advanced(String stage, long done, long total);

    /** Something that the user should know, such as a column that was left out. */
    default void notice(String message) {}
}
