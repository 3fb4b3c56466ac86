// A visit to a village, in a terminal. Run it with the path of a frozen server, or with `folkways` on PATH.
// This file is the part that an engine would do for you: the frame loop and the keyboard.
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Folkways;

var piped = Console.IsInputRedirected ? new Queue<char>(Console.In.ReadToEnd() + "q") : null;
using var client = FolkwaysClient.Start(new ServerOptions { Program = args.Length > 0 ? args[0] : "folkways" });
var visit = new Visit(client);

Task doing = visit.Arrive();
int frames = 0;
for (; ; frames++)
{
    client.Pump();
    if (visit.IsOver) break;
    if (doing.Exception?.InnerException is { } error)
    {
        Console.Error.WriteLine(error.Message);
        return 1;
    }
    if (doing.IsCompleted && NextKey() is char key) doing = visit.Press(key);
    Thread.Sleep(16); // Draw the frame.
}
Console.WriteLine($"You leave after {frames} frames.");
return 0;

char? NextKey() => piped?.Dequeue() ?? (Console.KeyAvailable ? Console.ReadKey(intercept: true).KeyChar : null);
