#pragma once

#include <QFont>
#include <QFontMetricsF>
#include <QHash>

#include <vector>

namespace pathfront::inline diagram {

enum class TextStyle { Name, Input, Parameters, Guard, Action, State, Badge };

/// The diagram's fonts, unhinted so that text keeps its width at every zoom. Each thread needs its own.
class Typography {
public:
    Typography();

    const QFont& font(TextStyle style) const { return face(style).font; }

    const QFontMetricsF& metrics(TextStyle style) const { return face(style).metrics; }

    /// Remembered, because a model repeats the same few words.
    double width(TextStyle style, const QString& text) const;

private:
    struct Face {
        QFont font;
        QFontMetricsF metrics;
        mutable QHash<QString, double> widths;
    };

    const Face& face(TextStyle style) const { return faces_[static_cast<std::size_t>(style)]; }

    std::vector<Face> faces_;
};

} // namespace pathfront::inline diagram
