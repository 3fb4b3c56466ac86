#nullable enable
using System;
using System.IO;
using System.Threading;

namespace Folkways.Wire
{
    /// <summary>The way to a server. Its methods may block, so the game's thread calls none.</summary>
    internal interface ITransport
    {
        /// <summary>The end of what the server wrote to stderr.</summary>
        string Log { get; }

        /// <summary>It fails with a message that is fit to show.</summary>
        (Stream Input, Stream Output) Open();

        /// <summary>Tells the server that no more calls will come.</summary>
        void EndOutput();

        /// <summary>What to say once the server's stream has ended unasked.</summary>
        string WhyEnded();

        /// <summary>Gives the server this long to go, and then cuts it off. It never throws.</summary>
        void Close(int waitMs);
    }

    internal static class Background
    {
        /// <summary>A thread of its own, which cannot starve the game's pool or keep the game from exiting.</summary>
        public static Thread Run(string name, Action work)
        {
            var thread = new Thread(() => work()) { Name = name, IsBackground = true };
            thread.Start();
            return thread;
        }
    }
}
