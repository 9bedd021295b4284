#pragma once

#include <QAbstractButton>

namespace pathfront::inline window {

/// A large button that presents a model: its title, a line of facts and, if it has one, a description.
class ModelCard : public QAbstractButton {
    Q_OBJECT

public:
    ModelCard(QString title, QString facts, QString description);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QFont titleFont() const;
    QFont smallFont() const;
    void drawDescription(QPainter& painter, const QRect& area) const;

    QString title_;
    QString facts_;
    QString description_;
};

} // namespace pathfront::inline window
