package dev.somata.online;

import dev.somata.check.DataException;
import dev.somata.lattice.Lattice;
import dev.somata.predictor.Fit;
import dev.somata.store.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a learner does with a batch of rows. A rival is made beside it, and takes over a fixed number of rows
 * later, however long the making took; so what happens depends on the rows alone. For one thread at a time.
 */
final class Course {
    /** A rival takes over unless its squared error on the latest batch is this many times the student's. */
    private static final double SPIKE = 1.25;

    /** A rival has as long as it takes this share of the rows that it is made from to arrive. */
    private static final double LAG = 1.0 / 8;

    /** Up to this many first rows are screened again at each tuning. */
    private static final int SCREENED_ROWS = 200;

    private final LearningOptions options;
    private final @Nullable Recipe recipe;
    private Agenda agenda;
    private Pace pace = new Pace(Agenda.FIRST_ROWS);
    private Trail trail = new Trail();
    private Ranges ranges;

    /** The rows behind the model, with those of a fit that it started from. */
    private long rows;

    private @Nullable Student student;
    private @Nullable Beside<Student> rival;
    private int lag;

    /** The rows that the rival, or the first student, has not seen yet. */
    private final List<Observation> backlog = new ArrayList<>();

    Course(@Nullable Recipe recipe, Ranges ranges, long rows, LearningOptions options) {
        this.options = options;
        this.recipe = recipe;
        this.ranges = ranges;
        this.rows = rows;
        this.agenda = new Agenda(recipe != null, ranges, options);
    }

    /** Starts from a fitted model. It is not ready to advance until it has {@linkplain #rehearse rehearsed}. */
    static Course from(Binding fitted, Ranges ranges, LearningOptions options) {
        Course course = new Course(null, ranges, fitted.fit().summary().rows(), options);
        course.student =
                Student.of(fitted, true, fitted.predictor().map().codebook().lattice(), -1, options);
        course.pace = new Pace(Pace.leisurely(course.student, course.rows));
        return course;
    }

    /** Learns the rows that hold a fitted model in place. */
    Snapshot rehearse(List<Observation> rehearsed) {
        Objects.requireNonNull(student).absorb(rehearsed, ranges);
        return snapshot();
    }

    Snapshot snapshot() {
        return new Snapshot(student == null ? null : student.model(), ranges, rows, pace.interval());
    }

    Snapshot advance(List<Observation> batch, Columns columns) {
        rows += batch.size();
        ranges = ranges.with(batch);
        trail.add(batch);
        List<Observation> moving = Observation.moving(batch);
        if (student == null) {
            begin(moving, columns);
            return snapshot();
        }
        Student current = student;
        pace.adjust(current, moving, ranges, rows);
        if (rival != null && backlog.size() + batch.size() >= lag) {
            current = takesOver(rival.await(), moving) ? rival.await() : current;
            rival = null;
            backlog.clear();
        }
        boolean newMap = current != student;
        student = current;
        int strangers = current.absorb(batch, ranges);
        // What is strange to a map that is being replaced says nothing about the next.
        agenda.pass(moving.size(), rival == null ? strangers : 0);
        trail.keepCalibrated(current, ranges, newMap);
        if (rival != null) {
            backlog.addAll(batch);
        } else {
            plan(current, moving, columns);
        }
        return snapshot();
    }

    /** With no model to serve meanwhile, the first is made at once. */
    private void begin(List<Observation> moving, Columns columns) {
        backlog.addAll(moving);
        agenda.pass(moving.size(), 0);
        if (agenda.take(ranges) == Agenda.Due.RETUNE) {
            Renewal first = renewal(backlog, columns);
            ranges = first.ranges();
            student = first.retuned();
            backlog.clear();
        }
    }

    private void plan(Student current, List<Observation> moving, Columns columns) {
        if (!moving.stream().allMatch(current.model()::knowsLevels)) {
            agenda.noteNewLevel();
        }
        agenda.noteRanges(ranges, columns.inputs());
        Agenda.Due due = agenda.take(ranges);
        if (due != Agenda.Due.NOTHING) {
            Renewal renewal = renewal(current.remembered(), columns);
            Fit old = current.model().fit();
            Lattice usual = current.usualLattice();
            ranges = renewal.ranges();
            lag = (int) (LAG * renewal.rows().size());
            rival = Beside.start(() -> due == Agenda.Due.RETUNE ? renewal.retuned() : renewal.remapped(old, usual));
        }
    }

    private Renewal renewal(List<Observation> remembered, Columns columns) {
        if (recipe == null || rows > SCREENED_ROWS) {
            return new Renewal(remembered, columns, ranges, recipe, options);
        }
        List<Observation> tame = Guard.screened(remembered, columns);
        return new Renewal(tame, columns, Ranges.none(columns.all().size()).with(tame), recipe, options);
    }

    /** Catches the rival up, and compares the two on rows that neither has seen. */
    private boolean takesOver(Student other, List<Observation> judges) {
        other.absorb(backlog, ranges);
        Binding own = Objects.requireNonNull(student).model();
        return judges.size() < Student.FEWEST_JUDGES
                || Arrays.stream(other.model().losses(judges, ranges)).sum()
                        <= SPIKE * Arrays.stream(own.losses(judges, ranges)).sum();
    }

    /** The model of every row so far, with the {@code open} ones that no batch has brought yet. Nothing changes. */
    Fit conclude(List<Observation> open, Columns columns) {
        List<Observation> remembered = new ArrayList<>(student == null ? backlog : student.remembered());
        remembered.addAll(open);
        if (remembered.isEmpty()) {
            throw new DataException("no row has been learned yet, so there is no model");
        }
        Ranges wider = ranges.with(open);
        Trail longer = trail.with(open);
        Binding model;
        boolean calibrate = longer.isTelling();
        if (student == null || agenda.wouldOutgrow(open.size())) {
            model = renewal(remembered, columns).retuned().model();
            calibrate = false;
        } else if (remembered.stream().allMatch(student.model()::knowsLevels)) {
            model = student.with(options.forgets() ? open : Observation.moving(open), wider);
        } else {
            model = new Renewal(remembered, columns, wider, recipe, options)
                    .remapped(student.model().fit(), student.usualLattice())
                    .model();
            calibrate = true;
        }
        return Portrait.of(
                calibrate ? model.with(longer.calibrated(model)) : model,
                columns.table(remembered),
                wider,
                rows + open.size(),
                options.workers());
    }

    /** Waits for a rival that is being made. */
    Node toNode() {
        Node node = ranges.toNode()
                .put("rows", rows)
                .put("agenda", agenda.toNode())
                .put("trail", trail.toNode())
                .put("pace", pace.toNode())
                .put("lag", lag)
                .put("backlog", Observation.toNode(backlog));
        Optional.ofNullable(recipe).ifPresent(given -> node.put("recipe", given.toNode()));
        Optional.ofNullable(student).ifPresent(current -> node.put("student", current.toNode()));
        Optional.ofNullable(rival).map(Beside::await).ifPresent(other -> node.put("rival", other.toNode()));
        return node;
    }

    static Course from(Node node, Columns columns, LearningOptions options) {
        Course course = new Course(
                node.has("recipe") ? Recipe.from(node.node("recipe")) : null,
                Ranges.from(node),
                node.wholeNumber("rows"),
                options);
        course.agenda = Agenda.from(node.node("agenda"), options);
        course.trail = Trail.from(node.node("trail"));
        course.pace = Pace.from(node.node("pace"));
        course.lag = node.integer("lag");
        course.backlog.addAll(Observation.from(node.node("backlog")));
        course.student = node.has("student") ? Student.from(node.node("student"), columns, options) : null;
        course.rival = node.has("rival") ? Beside.done(Student.from(node.node("rival"), columns, options)) : null;
        return course;
    }
}
