#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Folkways.Wire;

namespace Folkways
{
    /// <summary>
    /// A world or a society that the server holds. Adding a handler to one of its events asks for
    /// that kind of news, and removing the last one stops it.
    /// </summary>
    public sealed partial class World
    {
        readonly FolkwaysClient client;
        readonly Delegate?[] handlers = new Delegate?[Names.NewsKinds.Length];
        readonly Person? player;
        List<Call>? supposed;

        internal World(FolkwaysClient client, Status status) =>
            (this.client, Handle, player) = (client, status.World, status.Player);

        /// <summary>A shared server dropped this many batches of news, since nothing was pumping.</summary>
        public event Action<long>? OnMissed;

        /// <summary>The server's name for it.</summary>
        public string Handle { get; }

        /// <summary>Its first player when it was opened. Every generated world has one.</summary>
        public Person Player => player ?? throw new InvalidOperationException(
            $"`{Handle}` had no player when it was opened; `PlayersAsync` lists those added since");

        /// <summary>The world's day when the latest news was sent.</summary>
        public long NewsDay { get; private set; }

        /// <summary>Drops it for every client, without saving it.</summary>
        public Task CloseAsync() => Send("close", reader => reader.Skip() && client.Forget(this));

        /// <summary>Makes calls on this world and takes them back, with no news.</summary>
        /// <param name="calls">
        /// Makes the calls without awaiting them, and returns the task of one. If any call fails,
        /// they all do.
        /// </param>
        public Task<T> SupposingAsync<T>(Func<Task<T>> calls)
        {
            if (supposed != null) throw new InvalidOperationException("suppositions cannot nest");
            var made = supposed = new List<Call>();
            Task<T> answer;
            try
            {
                answer = calls();
            }
            finally
            {
                supposed = null;
            }
            // After an await, the function's further calls would be made for real.
            if (!made.Any(call => call is Call<T> typed && typed.Task == answer))
                throw new ArgumentException("return the task of one call, and await nothing", nameof(calls));
            client.Connection.Send(new Supposition(Handle, made));
            return answer;
        }

        internal Task<T> Send<T>(string method, Func<JsonReader, T> read, params (string, object?)[] fields)
        {
            var call = new Call<T>(method, fields.Prepend(("world", Handle)), read);
            if (supposed != null) supposed.Add(call);
            else client.Connection.Send(call);
            return call.Task;
        }

        /// <summary>Queues each piece of news for the game's thread.</summary>
        internal void Post(News news, Inbox inbox)
        {
            if (news.Missed > 0) inbox.Add(() => OnMissed?.Invoke(news.Missed));
            PostKinds(news, inbox);
        }

        void Post<T>(Inbox inbox, long day, NewsKind kind, IReadOnlyList<T> items) =>
            inbox.Add(items.Count, index =>
            {
                NewsDay = day;
                ((Action<T>?)handlers[(int)kind])?.Invoke(items[index]);
            });

        void Listen(NewsKind kind, Delegate handler) =>
            SetHandlers(kind, Delegate.Combine(handlers[(int)kind], handler));

        void Ignore(NewsKind kind, Delegate handler) =>
            SetHandlers(kind, Delegate.Remove(handlers[(int)kind], handler));

        void SetHandlers(NewsKind kind, Delegate? all)
        {
            bool changes = (all is null) != (handlers[(int)kind] is null);
            handlers[(int)kind] = all;
            if (!changes) return;
            var fields = new (string, object?)[] { ("world", Handle), ("kinds", new[] { kind }) };
            var call = new Call<bool>(all is null ? "unsubscribe" : "subscribe", fields, r => r.Skip());
            call.MayFailUnseen();
            client.Connection.Send(call);
        }
    }
}
