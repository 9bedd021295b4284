#include <QGenericPlugin>
#include <QGuiApplication>
#include <QTest>
#include <QTimer>
#include <QWindow>

namespace pathfront::testing {

/// With `-plugin type_when_ready:TEXT`, waits for a model, shows its text and types TEXT at the end.
class TypeWhenReady : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "type_when_ready.json")

public:
    QObject* create(const QString& /*name*/, const QString& text) override {
        auto* timer = new QTimer;
        connect(timer, &QTimer::timeout, timer, [timer, text] {
            QWindow* window = QGuiApplication::focusWindow();
            if (window == nullptr || !window->title().contains(u".efsm")) {
                return;
            }
            timer->stop();
            QTest::keyClick(window, Qt::Key_E, Qt::ControlModifier);
            QTest::keyClick(window, Qt::Key_End, Qt::ControlModifier);
            for (const char character : text.toStdString()) {
                QTest::keyClick(window, character);
            }
        });
        // There is no event loop yet to run a timer.
        QMetaObject::invokeMethod(timer, [timer] { timer->start(20); }, Qt::QueuedConnection);
        return timer;
    }
};

} // namespace pathfront::testing

#include "type_when_ready.moc"
