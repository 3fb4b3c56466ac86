#nullable enable
using System;
using System.Collections.Concurrent;
using System.Threading.Tasks;
using Folkways.Wire;

namespace Folkways
{
    /// <summary>
    /// A connection to <c>folkways serve</c>. Use it from the game's thread, and call
    /// <see cref="Pump"/> every frame. No member waits for the server. Tasks finish inside
    /// <see cref="Pump"/>, so await them: <c>Wait()</c> or an early <c>Result</c> never returns.
    /// </summary>
    public sealed partial class FolkwaysClient : IDisposable
    {
        readonly ConcurrentDictionary<string, World> worlds = new ConcurrentDictionary<string, World>();
        readonly Inbox inbox = new Inbox();
        readonly ITransport transport;

        FolkwaysClient(ITransport transport, string token)
        {
            this.transport = transport;
            Connection = new Connection(transport, token, inbox, Route, error => Lost?.Invoke(error));
        }

        /// <summary>The server died, could not start or hung up. Every call fails from now on.</summary>
        public event Action<FolkwaysException>? Lost;

        /// <summary>Finishes when the server first answers. Calls need not wait for it.</summary>
        public Task Ready => Connection.Ready;

        /// <summary>The last 8,000 characters that the server wrote to stderr.</summary>
        public string ServerLog => transport.Log;

        internal Connection Connection { get; }

        /// <summary>Starts a server of the game's own. If that fails, so does every call.</summary>
        public static FolkwaysClient Start(ServerOptions? options = null) =>
            new FolkwaysClient(new ChildProcess(options ?? new ServerOptions()), "");

        /// <summary>Connects to <c>folkways serve --port</c> on this machine.</summary>
        /// <param name="token">As the server printed it.</param>
        public static FolkwaysClient Connect(int port, string token) =>
            new FolkwaysClient(new LoopbackSocket(port), token);

        /// <summary>
        /// Finishes the tasks and raises the events that have arrived, in order, on this thread.
        /// If a handler throws, so does this, and the next call goes on from there.
        /// </summary>
        /// <param name="budgetMs">Once this is used up, the rest waits. At least one is delivered.</param>
        /// <returns>How many results and pieces of news were delivered.</returns>
        public int Pump(double budgetMs = 2) => inbox.Pump(budgetMs);

        /// <summary>A world that is already open, by a handle from <see cref="WorldsAsync"/>.</summary>
        public Task<World> AttachAsync(string handle) => Send("status", ReadWorld, ("world", handle));

        /// <summary>
        /// Lets the calls made so far finish, then stops the server, or hangs up on one that was
        /// not started here. Keep pumping until the task is done. Later calls fail.
        /// </summary>
        /// <param name="patience">How long those calls may take. The default is a minute.</param>
        public Task StopAsync(TimeSpan? patience = null) =>
            Connection.Stop(patience ?? TimeSpan.FromMinutes(1));

        /// <summary>Cancels every unfinished task, and stops the server in the background.</summary>
        public void Dispose() => Connection.Dispose();

        internal World ReadWorld(JsonReader reader)
        {
            var status = new Status(reader);
            return worlds.GetOrAdd(status.World, _ => new World(this, status));
        }

        internal bool Forget(World world) => worlds.TryRemove(world.Handle, out _);

        Task<T> Send<T>(string method, Func<JsonReader, T> read, params (string, object?)[] fields)
        {
            var call = new Call<T>(method, fields, read);
            Connection.Send(call);
            return call.Task;
        }

        void Route(News news)
        {
            if (worlds.TryGetValue(news.World, out var world)) world.Post(news, inbox);
        }
    }
}
