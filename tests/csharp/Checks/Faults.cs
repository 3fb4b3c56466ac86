// Checks against children that misbehave. Nothing is timed: a call that blocked would never return.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Folkways;

static partial class Checks
{
    static bool MockIsRunning()
    {
        try { return !Process.GetProcessById(int.Parse(File.ReadAllText("pid"))).HasExited; }
        catch (ArgumentException) { return false; }
    }

    public static async Task AChildThatNeverReadsBlocksNothing()
    {
        var client = Mock("deaf");
        await client.Ready;
        var calls = Enumerable.Range(0, 50).Select(_ => client.LoadWorldAsync(data: new byte[1_000_000])).ToList();
        Equal(0, client.Pump(double.PositiveInfinity));
        var stopping = client.StopAsync(TimeSpan.FromDays(1));
        Equal(false, stopping.IsCompleted || calls.Any(call => call.IsCompleted));
        client.Dispose();
        Equal(true, MockIsRunning());
        Equal(true, stopping.IsCanceled && calls.All(call => call.IsCanceled) && client.WorldsAsync().IsCanceled);
        Until(() => !MockIsRunning());
    }

    public static async Task StopKillsAChildThatNeverAnswers()
    {
        var client = Mock("mute");
        var call = client.WorldsAsync();
        Until(() => client.ServerLog.Length > 0);
        await client.StopAsync(TimeSpan.Zero);
        await Fails(call, ErrorCode.Disconnected, "stopped before it answered");
        Equal(false, MockIsRunning());
    }

    public static async Task AMissingProgramOrRootFailsEveryCall()
    {
        var client = Start("./no-such-server", "serve");
        foreach (var call in new[] { client.Ready, client.WorldsAsync(), client.GenerateAsync("village") })
            await Fails(call, ErrorCode.Disconnected, "could not start", "no-such-server", "ServerOptions.Program");
        await Fails(client.WorldsAsync(), ErrorCode.Disconnected, "could not start");
        await client.StopAsync();
        await Fails(Server("no-such-folder").Ready, ErrorCode.Disconnected, "`no-such-folder`, is not a folder");
    }

    public static async Task ADeathFailsEveryCallWithTheLastWords()
    {
        var client = Mock("dying");
        var losses = new List<FolkwaysException>();
        client.Lost += losses.Add;
        foreach (var call in new[] { client.WorldsAsync(), client.WorldsAsync() })
            await Fails(call, ErrorCode.Disconnected, "exited with code 3", "plus de mémoire");
        await Fails(client.WorldsAsync(), ErrorCode.Disconnected, "exited with code 3");
        Equal((1, 8000), (losses.Count, client.ServerLog.Length));
    }

    public static async Task OutputThatIsNoReplyIsQuoted()
    {
        await Fails(Mock("say Welcome!").Ready, ErrorCode.Disconnected, "cannot be read", "Welcome!");
        await Fails(Mock("misnumbered").Ready, ErrorCode.Disconnected, "a reply to the oldest call");
        await Fails(Mock("nested").Ready, ErrorCode.Disconnected, "128 levels");
    }

    public static async Task ANewerServerIsUnderstood()
    {
        var client = Mock("newer");
        var world = await client.GenerateAsync("village");
        Equal("Zoé \U0001F600", world.Player.Name);
        var effects = (await world.ActAsync("wave", 1)).Effects;
        Equal(("Teleport", 2.5), (effects[0].Kind, ((Effect.Pay)effects[1]).Amount));
        await Fails(world.CashAsync(1), ErrorCode.Internal, "`cash`", "another release");
        Equal(5_000_000, (await world.DumpsAsync()).Count(each => each == 7));
    }

    public static async Task APumpIsBoundedAndOutlivesAHandlersError()
    {
        var client = Mock("newer");
        var (world, heard, missed) = (await client.GenerateAsync("village"), new List<int>(), 0L);
        world.OnMissed += count => missed = count;
        world.OnDeath += person =>
        {
            heard.Add(person.Id.AsInt());
            if (heard.Count == 10) throw new TimeZoneNotFoundException();
        };
        var advancing = world.AdvanceAsync();
        int errors = 0;
        while (!advancing.IsCompleted)
        {
            int before = heard.Count;
            try { client.Pump(budgetMs: 0); }
            catch (TimeZoneNotFoundException) { errors++; }
            Equal(true, heard.Count <= before + 1);
        }
        Equal((true, 1, 2L, 9L), (heard.SequenceEqual(Enumerable.Range(0, 1000)), errors, missed, world.NewsDay));
    }

    /// <summary>Both engines have a context, which must not put an `await` off until after later news.</summary>
    public static Task AnEnginesContextKeepsTheOrder()
    {
        SynchronizationContext.SetSynchronizationContext(new NeverRuns());
        return NewsAndResultsArriveInOrderOnTheGamesThread();
    }

    sealed class NeverRuns : SynchronizationContext
    {
        public override void Post(SendOrPostCallback callback, object? state) => Environment.Exit(9);
    }
}
