// Drives an engine with Sabaki's own GTP library. Prints each reply's text, as JSON.
// Usage: node sabaki.js '{"engine": [...], "state": {...}, "commands": [...]}'
const { Command, Controller, ControllerStateTracker } = require("@sabaki/gtp");

async function main({ engine: [path, ...args], state, commands }) {
  const controller = new Controller(path, args);
  const tracker = new ControllerStateTracker(controller);
  controller.start();
  await tracker.sync(state);
  const replies = [];
  for (const text of commands) {
    let isStopped = false;
    const reply = await controller.sendCommand(Command.fromString(text), ({ line }) => {
      if (line.startsWith("info ") && !isStopped) {
        isStopped = true;
        controller.sendCommand({ name: "protocol_version" }); // as Sabaki ends an analysis
      }
    });
    if (reply.error) throw new Error(`${text}: ${reply.content}`);
    replies.push(reply.content);
  }
  const { history } = tracker.state;
  await controller.stop();
  console.log(JSON.stringify({ replies, history }));
}

main(JSON.parse(process.argv[2])).catch((error) => {
  console.error(error);
  process.exit(1);
});
