#include "ui/diagram/painting/label.h"

#include <QRegularExpression>

#include <cmath>

namespace pathfront::inline diagram {
namespace {

constexpr double labelLineWidth = 208;
constexpr double actionLineWidth = 260;
constexpr double lineHeight = 15;
constexpr double baselineDrop = 11.5;
constexpr double hangingIndent = 7;
constexpr QSizeF labelPadding(7, 4);
constexpr int guardLines = 5;
constexpr int actionLines = 3;

/// Cuts at spaces, but keeps an operator, `emit` or `new` with what follows it, and && or || with what comes before.
QStringList termsOf(const QString& phrase) {
    static const QRegularExpression betweenTerms(QStringLiteral(R"((?<![-+*/%<>=]|\bemit|\bnew) (?!&&|\|\|))"));
    return phrase.split(betweenTerms);
}

class Typesetter {
public:
    Typesetter(const Typography& typography, double lineWidth) : typography_(typography), lineWidth_(lineWidth) {}

    /// Sets phrases from the current line on. A phrase is broken only if it is longer than a line.
    void flow(const QStringList& phrases, TextStyle style, int maxLines, bool spaced = true) {
        lastLine_ = line_ + maxLines - 1;
        for (const QString& phrase : phrases) {
            const bool whole = typography_.width(style, phrase) <= lineWidth_ - hangingIndent;
            for (const QString& piece : whole ? QStringList{phrase} : termsOf(phrase)) {
                if (!put(piece, style, std::exchange(spaced, true))) {
                    label_.runs.back().text += u'…';
                    advance(typography_.width(style, QStringLiteral("…")));
                    return;
                }
            }
        }
    }

    /// Keeps the mark on one line with the words that are to follow it.
    void markClock(const QString& words) {
        if (x_ + 4 * clockRadius + typography_.width(TextStyle::Input, words) > lineWidth_) {
            endLine();
        }
        const double start = x_ > 0 ? x_ + 4 : 0;
        label_.clock =
            QPointF(labelPadding.width() + start + clockRadius + 0.5, labelPadding.height() + line_ * lineHeight + 7);
        advance(start - x_ + 2 * clockRadius + 1);
    }

    void endLine() {
        line_ += x_ > 0 ? 1 : 0;
        x_ = 0;
    }

    Label finish() {
        endLine();
        label_.size = QSizeF(std::ceil(widest_), std::max(line_, 1) * lineHeight) + 2 * labelPadding;
        return std::move(label_);
    }

private:
    bool put(QString piece, TextStyle style, bool spaced) {
        if (typography_.width(style, piece) > lineWidth_) {
            piece = typography_.metrics(style).elidedText(piece, Qt::ElideRight, lineWidth_);
        }
        const double width = typography_.width(style, piece);
        double space = x_ > 0 && spaced ? typography_.width(style, QStringLiteral(" ")) : 0;
        bool continues = x_ > 0 && !label_.runs.empty() && label_.runs.back().style == style;
        if (x_ > 2 * clockRadius + 1 && x_ + space + width > lineWidth_) {
            if (line_ == lastLine_) {
                return false;
            }
            endLine();
            space = hangingIndent;
            continues = false;
        }
        if (continues) {
            label_.runs.back().text += u' ' + piece;
        } else {
            const QPointF start(x_ + space, line_ * lineHeight + baselineDrop);
            label_.runs.push_back({piece, style, start + QPointF(labelPadding.width(), labelPadding.height())});
        }
        advance(space + width);
        return true;
    }

    void advance(double width) {
        x_ += width;
        widest_ = std::max(widest_, x_);
    }

    const Typography& typography_;
    double lineWidth_;
    Label label_;
    double x_ = 0;
    double widest_ = 0;
    int line_ = 0;
    int lastLine_ = 0;
};

QStringList punctuated(QStringList items, const QString& open, const QString& separator, const QString& close) {
    for (qsizetype i = 0; i < items.size(); ++i) {
        items[i] = (i == 0 ? open : QString()) + items[i] + (i + 1 == items.size() ? close : separator);
    }
    return items;
}

QStringList conditionsOf(const QString& guard) {
    static const QRegularExpression afterConnective(QStringLiteral(R"((?<=&&|\|\|) )"));
    return guard.split(afterConnective, Qt::SkipEmptyParts);
}

} // namespace

Label typesetLabel(const LabelText& text, LabelMode mode, const Typography& typography) {
    Typesetter setter(typography, labelLineWidth);
    const auto finish = [&] {
        setter.endLine();
        for (const QString& remark : {text.sources, text.note}) {
            setter.flow(remark.isEmpty() ? QStringList() : QStringList{remark}, TextStyle::Badge, 2);
        }
        return setter.finish();
    };
    if (mode != LabelMode::Whole) {
        const bool showsInput = mode == LabelMode::InputsOnly && !text.input.isEmpty();
        const bool standsIn = mode == LabelMode::InputsOnly && !showsInput;
        if (text.timed) {
            setter.markClock({});
        }
        setter.flow({showsInput ? text.input : text.name}, standsIn ? TextStyle::Name : TextStyle::Input, 2);
        return finish();
    }
    if (text.name != text.input && !text.nameRepeatsArrow) {
        setter.flow({text.name + u'\u2009'}, TextStyle::Name, 2);
    }
    if (text.timed) {
        setter.markClock(text.input);
    }
    if (!text.input.isEmpty()) {
        setter.flow({text.input}, TextStyle::Input, 2);
        setter.flow(punctuated(text.parameters, "(", ",", ")"), TextStyle::Parameters, 2, false);
    }
    setter.endLine();
    setter.flow(punctuated(conditionsOf(text.guard), "[", "", "]"), TextStyle::Guard, guardLines);
    setter.endLine();
    setter.flow(punctuated(text.action, "/ ", ";", ""), TextStyle::Action, actionLines);
    return finish();
}

Label typesetActions(const StateActions& actions, const Typography& typography) {
    Typesetter setter(typography, actionLineWidth);
    const auto add = [&](const QString& word, const QStringList& statements) {
        if (!statements.isEmpty()) {
            setter.flow({word}, TextStyle::Badge, 1);
            setter.flow(punctuated(statements, "/ ", ";", ""), TextStyle::Action, actionLines);
            setter.endLine();
        }
    };
    add(QStringLiteral("entry"), actions.entry);
    add(QStringLiteral("exit"), actions.exit);
    return actions == StateActions() ? Label{{}, {0, 0}, {}} : setter.finish();
}

} // namespace pathfront::inline diagram
