#pragma once

#include "tests/ui/monkey/data_loss_oracle.h"
#include "tests/ui/monkey/input_queue.h"
#include "tests/ui/monkey/watchdog.h"

#include "tests/ui/monkey/schedule.h"
#include <QCryptographicHash>
#include <QEventLoop>
#include <QPointer>
#include <QRandomGenerator>

class QFileDialog;
class QMenu;

namespace pathfront::testing {

/// Works the workbench at random. It names only files in the home folder, and can start no command and no browser.
class Monkey : public QObject {
    Q_OBJECT

public:
    Monkey(quint32 seed, bool traces);
    ~Monkey() override;

    /// Stops early at the first fault.
    void play(int actions);

    const MonkeyLog& log() const { return log_; }

    int helpersBroken() const { return schedule_.helpersBroken(); }

    /// Of every action so far, and of the model that it met.
    QByteArray digest() const { return digest_.result().toHex(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private Q_SLOTS:

    void ignoreUrl(const QUrl& /*url*/) {}

private:
    void tick();
    void move();
    void paint();
    QList<MainWindow*> adoptWindows();
    void act(QWidget& window);
    void actInWorkbench(MainWindow& window);
    void chooseFrom(const QMenu& menu);
    void answer(QFileDialog& dialog);
    void useControl(const QWidget& window);
    void useCanvas(const MainWindow& window);
    void useKeys();
    void restoreFile(const QString& name);
    void trace(const QString& what);
    QPoint somewhereIn(const QWidget& widget);

    int below(qsizetype bound) { return random_.bounded(static_cast<int>(bound)); }

    template <typename List>
    auto oneOf(const List& list) {
        return list[below(std::ssize(list))];
    }

    QRandomGenerator random_;
    Schedule schedule_;
    bool traces_;
    QCryptographicHash digest_{QCryptographicHash::Md5};
    QList<QPointer<QObject>> unpainted_;
    bool paints_ = false;
    int left_ = 0;
    int busyLevel_ = 0; ///< the depth of event loops at which the move in progress began
    QString wantedFile_;
    MonkeyLog log_;
    Preferences preferences_;
    InputQueue inputQueue_;
    QEventLoop loop_;
    Watchdog watchdog_;
};

} // namespace pathfront::testing
