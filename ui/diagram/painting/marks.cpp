#include "ui/diagram/painting/marks.h"

#include <QStringList>

namespace pathfront::inline diagram {

std::unordered_map<ElementId, std::vector<int>> stepNumbers(const DiagramMarks& marks) {
    std::unordered_map<ElementId, std::vector<int>> numbers;
    for (int i = 0; i < std::ssize(marks.path); ++i) {
        const int number = marks.numbers.empty() ? i + 1 : marks.numbers[i];
        if (std::vector<int>& own = numbers[marks.path[i]]; own.empty() || own.back() != number) {
            own.push_back(number);
        }
    }
    return numbers;
}

QString compactNumbers(const std::vector<int>& ascending, int mostRuns) {
    QStringList runs;
    std::size_t next = 0;
    while (next < ascending.size() && runs.size() < mostRuns) {
        const int first = ascending[next++];
        int last = first;
        while (next < ascending.size() && ascending[next] == last + 1) {
            last = ascending[next++];
        }
        runs.append(first == last ? QString::number(first) : QStringLiteral("%1–%2").arg(first).arg(last));
    }
    const std::size_t rest = ascending.size() - next;
    return runs.join(u", ") + (rest > 0 ? QStringLiteral(" +%1").arg(rest) : QString());
}

} // namespace pathfront::inline diagram
