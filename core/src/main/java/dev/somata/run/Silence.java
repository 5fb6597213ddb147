package dev.somata.run;

/** Hears nothing. */
enum Silence implements Progress {
    INSTANCE;

    @Override
    public void advanced(String stage, long done, long total) {}
}
