#pragma once

#include "ui/classroom/walk.h"

#include <QVariantAnimation>
#include <QWidget>

#include <optional>

namespace pathfront::inline classroom {

/// The current string above its neighbours, with as much of their scores, ranks and chances as the stage has told.
/// Its type is as large as the room allows.
class NeighbourTable : public QWidget {
    Q_OBJECT

public:
    NeighbourTable();

    void present(std::shared_ptr<const Walk> walk);

    /// The neighbour that was clicked or, at the move, drawn.
    std::optional<int> singledOut() const;
    /// Where a neighbour's row comes to rest.
    QRectF rowOf(int neighbour) const;

Q_SIGNALS:
    void clicked();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Column {
        double left = 0;
        double width = 0;

        /// The nth of a run of such columns, within a row.
        QRectF in(const QRectF& row, int n = 0) const { return {left + n * width, row.top(), width, row.height()}; }
    };

    enum class Look { Plain, Current, Changed, Dropped };

    void measure();
    bool foldsParameters() const;
    QRectF line(double index) const;
    std::optional<int> neighbourAt(QPointF position) const;
    void write(QPainter& painter, const QRectF& area, const QString& text, const QColor& color, bool bold = false,
               Qt::Alignment alignment = Qt::AlignCenter) const;
    void paintSpecies(QPainter& painter, const QRectF& cell, const QString& text, Look look) const;
    void paintHeadings(QPainter& painter) const;
    void paintString(QPainter& painter, const QRectF& row, const ShownNeighbour* neighbour) const;
    void paintScores(QPainter& painter, const QRectF& row, const ShownString& string) const;
    void paintNeighbour(QPainter& painter, const QRectF& row, int index) const;

    std::shared_ptr<const Walk> walk_;
    std::optional<int> clicked_;
    QVariantAnimation sorting_;     ///< from 0, in the order of the species, to 1, by rank
    std::pair<int, bool> sortedAs_; ///< the round last shown, and whether it was ranked
    QFont type_;
    double rowHeight_ = 0;
    Column length_, variable_, fixed_, score_, archived_, rank_, chance_;
};

} // namespace pathfront::inline classroom
