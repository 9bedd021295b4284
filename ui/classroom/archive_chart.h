#pragma once

#include "ui/classroom/walk.h"

#include <QWidget>

#include <optional>

namespace pathfront::inline classroom {

/// A walk's archive, with the current string and its neighbours around it.
class ArchiveChart : public QWidget {
    Q_OBJECT

public:
    ArchiveChart();

    void present(std::shared_ptr<const Walk> walk, std::optional<int> singledOut);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintFrame(QPainter& painter, const QRectF& plot, const QRectF& range) const;

    std::shared_ptr<const Walk> walk_;
    std::optional<int> singledOut_;
};

} // namespace pathfront::inline classroom
