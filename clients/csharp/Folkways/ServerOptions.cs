#nullable enable
using System.Collections.Generic;

namespace Folkways
{
    /// <summary>How to start the server.</summary>
    public sealed class ServerOptions
    {
        /// <summary>The path of a frozen server, or the name of a program on PATH.</summary>
        public string Program { get; set; } = "folkways";

        /// <summary>The program's command line.</summary>
        public string Arguments { get; set; } = "serve";

        /// <summary>
        /// The only folder that calls may read or write. Their paths start from it. Null is the
        /// game's working folder.
        /// </summary>
        public string? Root { get; set; }

        /// <summary>Where the compiled market is kept. Null is the player's usual cache.</summary>
        public string? CacheFolder { get; set; }

        /// <summary>Variables to set for the server, besides the game's own.</summary>
        public Dictionary<string, string> Environment { get; } = new Dictionary<string, string>();
    }
}
