#include "core/model/spelling.h"

#include <QList>
#include <QString>

#include <algorithm>
#include <numeric>

namespace pathfront::inline model {
namespace {

QString decoded(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

// With `swaps`, two neighbours in the wrong order are one slip.
template <typename Characters>
int distanceBetween(const Characters& a, const Characters& b, bool swaps) {
    const auto columns = static_cast<std::size_t>(b.size()) + 1;
    std::vector<int> rows(3 * columns);
    int* older = rows.data();
    int* above = older + columns;
    int* row = above + columns;
    std::iota(above, above + columns, 0);
    for (int i = 0; i < std::ssize(a); ++i) {
        row[0] = i + 1;
        for (int j = 0; j < std::ssize(b); ++j) {
            row[j + 1] = std::min({above[j + 1] + 1, row[j] + 1, above[j] + (a[i] == b[j] ? 0 : 1)});
            if (swaps && i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j]) {
                row[j + 1] = std::min(row[j + 1], older[j - 1] + 1);
            }
        }
        std::swap(older, above);
        std::swap(above, row);
    }
    return above[columns - 1];
}

} // namespace

std::size_t characterCount(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; });
}

int editDistance(std::string_view a, std::string_view b) {
    if (characterCount(a) == a.size() && characterCount(b) == b.size()) {
        return distanceBetween(a, b, false);
    }
    return distanceBetween(decoded(a).toUcs4(), decoded(b).toUcs4(), false);
}

std::optional<std::string> nearestName(std::string_view name, const std::vector<std::string>& candidates) {
    constexpr qsizetype kLongestName = 200;
    const QString wanted = decoded(name).toCaseFolded();
    if (wanted.size() > kLongestName) {
        return std::nullopt;
    }
    // Any two single letters are one slip apart, which says nothing.
    qsizetype best = wanted.size() <= 1 ? 1 : std::max<qsizetype>(wanted.size() / 3, 1) + 1;
    std::optional<std::string> nearest;
    for (const std::string& candidate : candidates) {
        const QString folded = decoded(candidate).toCaseFolded();
        if (std::abs(folded.size() - wanted.size()) >= best || candidate == name) {
            continue;
        }
        if (const int distance = distanceBetween(wanted, folded, true); distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string didYouMean(std::string_view name, const std::vector<std::string>& candidates) {
    const auto nearest = nearestName(name, candidates);
    return nearest ? "; did you mean '" + *nearest + "'?" : "";
}

} // namespace pathfront::inline model
