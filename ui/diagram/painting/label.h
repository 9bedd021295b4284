#pragma once

#include "ui/diagram/painting/typography.h"

#include <QPointF>
#include <QSizeF>
#include <QStringList>

#include <optional>

namespace pathfront::inline diagram {

/// How much of a transition its label shows.
enum class LabelMode { Whole, InputsOnly, NamesOnly };

/// What a transition says, each part on one line and without comments.
struct LabelText {
    QString name;
    QString input;
    QStringList parameters;
    QString guard;
    QStringList action;            ///< statements, starting with the stores of parameters into variables
    QString sources;               ///< "from A, B", if there are several
    QString note;                  ///< what the arrow alone does not show, such as "local"
    bool timed = false;            ///< `input` is then "after 30s"
    bool nameRepeatsArrow = false; ///< as `Idle_coin_Paid` does, so a whole label does without it
    bool operator==(const LabelText&) const = default;
};

constexpr double clockRadius = 5;

struct TextRun {
    QString text;
    TextStyle style = TextStyle::Name;
    QPointF baseline; ///< where it starts, from the label's top left
};

/// A label wrapped and measured, padding included.
struct Label {
    std::vector<TextRun> runs;
    QSizeF size;
    std::optional<QPointF> clock; ///< the centre of a time-out's mark
};

/// Wraps between conditions and statements where it can, and ends a part that is too long with an ellipsis.
Label typesetLabel(const LabelText& text, LabelMode mode, const Typography& typography);

/// What a state does, each statement on one line and without comments.
struct StateActions {
    QStringList entry;
    QStringList exit;

    bool operator==(const StateActions&) const = default;
};

/// The lines "entry / …" and "exit / …"; of no size if there are neither.
Label typesetActions(const StateActions& actions, const Typography& typography);

} // namespace pathfront::inline diagram
