package dev.somata.bench.shapes;

import dev.somata.bench.harness.Parts;
import dev.somata.bench.harness.Sheet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Times features on shapes. Arguments name features, shapes or both: {@code map place 5000x300:12}. Features alone run
 * on their usual shapes; a usual shape alone runs its usual features, and any other runs them all.
 */
public final class ShapesBench {
    private ShapesBench() {}

    public static void main(String[] arguments) {
        List<Feature> features = Arrays.stream(arguments)
                .map(Feature::parse)
                .flatMap(Optional::stream)
                .toList();
        List<Shape> shapes = Arrays.stream(arguments)
                .map(Shape::parse)
                .flatMap(Optional::stream)
                .toList();
        if (features.size() + shapes.size() < arguments.length) {
            Parts.refuse("the features are " + Feature.ALL + ", and a shape is ROWSxCOLUMNS:SIDE, as in " + Shape.ALL);
        }
        Sheet sheet = Task.sheet();
        for (Shape shape : shapes.isEmpty() ? Shape.ALL : shapes) {
            boolean askedFor = !Shape.ALL.contains(shape) || (!features.isEmpty() && !shapes.isEmpty());
            Lazy<Workload> load = new Lazy<>(() -> new Workload(shape));
            for (Feature feature : features.isEmpty() ? Feature.ALL : features) {
                if (askedFor || feature.shapes().contains(shape)) {
                    feature.task().apply(load.get()).run(shape, feature, sheet);
                }
            }
        }
    }
}
