package dev.somata.io.internal.row;

import dev.somata.io.internal.cell.Cells;
import dev.somata.io.internal.cell.Numerals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Works out each column's decimal mark. Its own cells decide if they can, since 2,5 and 1,234.5 each read only one way.
 * A column of nothing but the likes of 1,234 follows the other columns, and failing that the separator.
 */
final class DecimalMarks {
    /** Enough to outvote a mistyped cell or two. */
    private static final int VOTES = 9;

    private DecimalMarks() {}

    /** What a column's cells allow. */
    private static final class Evidence {
        int point;
        int comma;
        boolean doubtfulPoint;
        boolean doubtfulComma;
        boolean hundreds;

        Evidence(List<Cells> rows, int column) {
            for (int r = 0; r < rows.size() && point + comma < VOTES; r++) {
                Cells row = rows.get(r);
                double whole = Math.abs(row.number(column, Numerals.NO_MARK));
                if (!Double.isNaN(whole)) {
                    hundreds |= whole >= 100;
                    continue;
                }
                boolean underPoint = !Double.isNaN(row.number(column, '.'));
                boolean underComma = !Double.isNaN(row.number(column, ','));
                point += underPoint && !underComma ? 1 : 0;
                comma += underComma && !underPoint ? 1 : 0;
                if (underPoint && underComma) {
                    doubtfulPoint |= row.text(column).contains(".");
                    doubtfulComma |= row.text(column).contains(",");
                }
            }
        }

        /** One mistyped 1,5 must not turn every 1.234 beside it into a thousand. */
        boolean isDecisive(char separator) {
            return point > 0 || comma > (doubtfulPoint && separator == ',' ? 1 : 0);
        }

        /** Between semicolons 1.234 is as likely a thousand; between tabs only if it stands beside a 987. */
        boolean suggestsPoint(char separator) {
            return separator == ',' || (separator != ';' && !doubtfulComma && !hundreds);
        }
    }

    /** {@code marks} with as many of the open ones settled as {@code rows} allow. */
    static char[] settle(char[] marks, IntPredicate mayHoldNumbers, List<Cells> rows, char separator) {
        char[] settled = marks.clone();
        Map<Integer, Evidence> doubtful = new HashMap<>();
        boolean points = false;
        boolean commas = false;
        for (int c = 0; c < marks.length; c++) {
            if (mayHoldNumbers.test(c) && marks[c] == Numerals.NO_MARK) {
                Evidence evidence = new Evidence(rows, c);
                if (evidence.isDecisive(separator)) {
                    settled[c] = evidence.point >= evidence.comma ? '.' : ',';
                } else if (evidence.doubtfulPoint || evidence.doubtfulComma) {
                    doubtful.put(c, evidence);
                }
            }
            points |= mayHoldNumbers.test(c) && settled[c] == '.';
            commas |= mayHoldNumbers.test(c) && settled[c] == ',';
        }
        for (int c = 0; c < marks.length; c++) {
            Evidence evidence = doubtful.get(c);
            if (evidence != null && commas && !points) {
                settled[c] = ',';
            } else if (evidence != null && ((points && !commas) || evidence.suggestsPoint(separator))) {
                settled[c] = '.';
            } else if (settled[c] == Numerals.NO_MARK && separator == ',' && points && !commas) {
                // Settling these now spares a wide, sparse table a second parse for every column that wakes up late.
                settled[c] = '.';
            }
        }
        return settled;
    }
}
