module example {
    requires dev.somata.core;
    requires dev.somata.io;
    requires dev.somata.report;
}
