#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Folkways.Wire
{
    /// <summary>
    /// Carries calls to the server and its answers to the inbox. One thread writes, one reads, and
    /// one opens and closes the transport. The game's thread only ever touches queues.
    /// </summary>
    internal sealed class Connection
    {
        /// <summary>How long a server has to exit before it is killed. It gives up work after 3 s.</summary>
        const int GraceMs = 5000;

        readonly ITransport transport;
        readonly string token;
        readonly Inbox inbox;
        readonly Action<News> hear;
        readonly Action<FolkwaysException> lose;
        readonly BlockingCollection<Call> unsent = new BlockingCollection<Call>();
        readonly ManualResetEventSlim greeted = new ManualResetEventSlim();
        readonly ManualResetEventSlim ending = new ManualResetEventSlim();
        readonly ManualResetEventSlim drained = new ManualResetEventSlim();
        readonly TaskCompletionSource<bool> stopped = new TaskCompletionSource<bool>();

        /// <summary>In the order of the replies. Its lock guards the fields below, and is never held for I/O.</summary>
        readonly Queue<Call> unanswered = new Queue<Call>();
        FolkwaysException? failure;
        bool stopping, disposed;
        int patienceMs;
        long lastId;

        public Connection(
            ITransport transport, string token, Inbox inbox, Action<News> hear, Action<FolkwaysException> lose)
        {
            (this.transport, this.token, this.inbox, this.hear, this.lose) = (transport, token, inbox, hear, lose);
            Ready = Greet(greeted);
            AppDomain.CurrentDomain.DomainUnload += OnUnload;
            Background.Run("Folkways connection", Supervise);
        }

        public Task Ready { get; }

        public void Send(Call call)
        {
            lock (unanswered)
            {
                if (!disposed)
                {
                    call.Id = ++lastId;
                    if (failure != null) inbox.Add(call, Copy(failure));
                    else unanswered.Enqueue(call);
                    if (failure is null && !stopping) unsent.Add(call);
                    return;
                }
            }
            call.Settle(new OperationCanceledException());
        }

        public Task Stop(TimeSpan patience)
        {
            lock (unanswered)
            {
                if (stopping) return stopped.Task;
                Greet(drained); // Replies come in order, so this one says that all have come.
                (stopping, patienceMs) = (true, (int)Math.Clamp(patience.TotalMilliseconds, 0, int.MaxValue));
            }
            ending.Set();
            return stopped.Task;
        }

        public void Dispose()
        {
            lock (unanswered) stopping = disposed = true;
            Fail(Disconnected("the client was disposed of"));
            inbox.Cancel();
            stopped.TrySetCanceled();
        }

        /// <summary>Sends `authenticate`, which does nothing but answer, on stdio or a second time.</summary>
        Task Greet(ManualResetEventSlim answered)
        {
            var call = new Call<bool>("authenticate", new (string, object?)[] { ("token", token) }, reader =>
            {
                answered.Set();
                return reader.Skip();
            });
            call.MayFailUnseen();
            Send(call);
            return call.Task;
        }

        void Supervise()
        {
            try
            {
                var (input, output) = transport.Open();
                Background.Run("Folkways writer", () => WriteAll(output));
                var reader = Background.Run("Folkways reader", () => ReadAll(input));
                ending.Wait();
                if (!drained.Wait(patienceMs)) Fail(Disconnected("the server was stopped before it answered"));
                unsent.CompleteAdding();
                greeted.Set();
                transport.Close(reader.Join(GraceMs) ? GraceMs : 0);
            }
            catch (Exception error)
            {
                Fail(Disconnected(error.Message, error.InnerException));
            }
            Fail(Disconnected("the server was stopped"));
            AppDomain.CurrentDomain.DomainUnload -= OnUnload;
            inbox.Add(() => stopped.TrySetResult(true));
        }

        /// <summary>Unity unloads scripts in a process that lives on, and waits for their threads.</summary>
        void OnUnload(object? sender, EventArgs arguments) => transport.Close(0);

        void WriteAll(Stream output)
        {
            try
            {
                var text = new StreamWriter(output, new UTF8Encoding(false), 1 << 14);
                foreach (var call in unsent.GetConsumingEnumerable())
                {
                    JsonWriter.WriteRequest(text, call);
                    text.Flush();
                    // A port that hangs up on a wrong token with calls unread may lose its reply.
                    greeted.Wait();
                }
                transport.EndOutput();
            }
            catch (Exception)
            {
                // The server has stopped reading. Its last replies, and the reason, are the reader's to find.
                if (!drained.Wait(GraceMs)) Fail(Disconnected(transport.WhyEnded()));
            }
        }

        void ReadAll(Stream input)
        {
            var (lines, reader) = (new Lines(input), new JsonReader());
            try
            {
                while (lines.Next() is { } line)
                {
                    if (reader.Begin(line)) Receive(reader);
                    while (inbox.IsFull && !drained.Wait(5)) { }
                }
            }
            catch (FormatException error)
            {
                Fail(Disconnected($"the server's output cannot be read: {error.Message}"));
            }
            catch (Exception)
            {
                // A broken stream ends as a closed one does.
            }
            Fail(Disconnected(stopping && drained.IsSet ? "the server was stopped" : transport.WhyEnded()));
            input.Dispose();
        }

        void Receive(JsonReader reader)
        {
            Call? call;
            lock (unanswered) unanswered.TryPeek(out call);
            var message = Message.Read(reader, call);
            lock (unanswered)
            {
                if (failure != null) return;
                if (message.News != null) hear(message.News);
                else if (message.Error != null && !greeted.IsSet) Fail(message.Error);
                else if (message.IsReply) inbox.Add(unanswered.Dequeue(), message.Error);
            }
        }

        /// <summary>Fails the calls that wait, and all later ones. The first reason stands.</summary>
        void Fail(FolkwaysException error)
        {
            lock (unanswered)
            {
                if (failure != null) return;
                failure = error;
                while (unanswered.TryDequeue(out var call)) inbox.Add(call, Copy(error));
                if (!stopping) inbox.Add(() => lose(error));
            }
            drained.Set();
            ending.Set();
        }

        /// <summary>An exception gathers a stack trace each time that it is thrown, so none is shared.</summary>
        static FolkwaysException Copy(FolkwaysException error) =>
            new FolkwaysException(error.Code, error.Message, error.InnerException);

        static FolkwaysException Disconnected(string message, Exception? cause = null) =>
            new FolkwaysException(ErrorCode.Disconnected, message, cause);
    }
}
